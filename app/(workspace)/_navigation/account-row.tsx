import { Settings, Users } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { useWorkspace } from "../_data/workspace-context";

export function AccountRow() {
  const { user } = useWorkspace().session;
  const isOpen = usePathname() === "/settings";
  return (
    <>
      {!user && (
        <a href="/setup" className={sidebarRowStyle}>
          <Users /> Set up accounts
        </a>
      )}
      <Link href="/settings" prefetch={false} aria-current={isOpen && "page"} className={sidebarRowStyle}>
        <Settings /> Settings <span className="flex-1 truncate text-right font-normal text-muted">{user?.name}</span>
      </Link>
    </>
  );
}
