import { Trash2 } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";

export function TrashLink() {
  return (
    <Link
      href="/trash"
      prefetch={false}
      aria-current={usePathname() === "/trash" && "page"}
      className={sidebarRowStyle}
    >
      <Trash2 /> Trash
    </Link>
  );
}
