import * as Drawer from "@radix-ui/react-dialog";
import { PanelLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { Sidebar } from "./sidebar";

/** The first row of every screen. On a narrow one it holds the way to the sidebar. */
export function TopBar({ children }: { children?: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div
      className={`flex min-h-13 shrink-0 flex-wrap items-center gap-x-0.5 px-2 py-2 sm:flex-nowrap sm:gap-x-1 md:pr-3 md:pl-5 ${children ? "border-b" : ""}`}
    >
      <Drawer.Root open={open} onOpenChange={setOpen}>
        <Drawer.Trigger asChild>
          <IconButton label="Open sidebar" className="max-sm:mr-auto md:hidden">
            <PanelLeft />
          </IconButton>
        </Drawer.Trigger>
        <Drawer.Portal>
          <Drawer.Overlay className="fixed inset-0 z-30 bg-scrim" />
          <Drawer.Content
            aria-describedby={undefined}
            className="fixed inset-y-0 left-0 z-30 shadow-float outline-none"
            onClick={(event) => (event.target as Element).closest("a") && setOpen(false)}
          >
            <Drawer.Title className="sr-only">Sidebar</Drawer.Title>
            <Sidebar />
          </Drawer.Content>
        </Drawer.Portal>
      </Drawer.Root>
      {children}
    </div>
  );
}
