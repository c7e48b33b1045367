import { PanelLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { onDemand } from "@/app/_ui/on-demand";
import { useInboxBadge } from "../_data/use-inbox-badge";

const SidebarDrawer = onDemand(async () => (await import("./sidebar-drawer")).SidebarDrawer);

/** The first row of every screen. On a narrow one it holds the way to the sidebar. */
export function TopBar({ children }: { children?: ReactNode }) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const isWaiting = useInboxBadge() > 0;
  const isListPage = !children;
  // So that the way out of an editor is there if the network goes.
  useEffect(() => void (isListPage || SidebarDrawer.preload()), [isListPage]);
  return (
    <div
      className={`flex min-h-13 shrink-0 two-rows:flex-wrap items-center px-1 py-1.5 sm:gap-x-1 sm:px-2 md:py-2 md:pr-3 md:pl-5 print:hidden ${children ? "border-b" : ""}`}
    >
      <IconButton
        ref={opener}
        label="Open sidebar"
        aria-description={isWaiting ? "Something waits in the inbox" : undefined}
        aria-haspopup="dialog"
        className="-order-1 relative self-start md:hidden"
        onClick={() => setOpen(true)}
      >
        <PanelLeft />
        {isWaiting && <span className="absolute top-2 right-1 size-2 rounded-full bg-accent" />}
      </IconButton>
      {open && <SidebarDrawer opener={opener} onClose={() => setOpen(false)} />}
      {children}
    </div>
  );
}
