import { Inbox } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { useInboxBadge } from "../_data/use-inbox-badge";
import { useWorkspace } from "../_data/workspace-context";

export function InboxLink() {
  const { user } = useWorkspace().session;
  const count = useInboxBadge();
  const isOpen = usePathname() === "/review";
  if (!user && count === 0 && !isOpen) return null;
  return (
    <Link href="/review" prefetch={false} aria-current={isOpen && "page"} className={`${sidebarRowStyle} mt-1`}>
      <Inbox /> Inbox{" "}
      {count > 0 && (
        <span className="ml-auto min-w-5 rounded-full bg-accent px-1.5 text-center font-medium text-on-accent text-xs leading-5">
          {count > 99 ? "99+" : count} <span className="sr-only">{user ? "unread" : "to review"}</span>
        </span>
      )}
    </Link>
  );
}
