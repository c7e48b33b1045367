import * as Drawer from "@radix-ui/react-dialog";
import type { RefObject } from "react";
import { Sidebar } from "./sidebar";

/** The sidebar on a narrow screen, open for as long as it is rendered. */
export function SidebarDrawer({ opener, onClose }: { opener: RefObject<HTMLElement | null>; onClose: () => void }) {
  return (
    <Drawer.Root open onOpenChange={onClose}>
      <Drawer.Portal>
        <Drawer.Overlay className="fixed inset-0 z-30 bg-scrim" />
        <Drawer.Content
          aria-describedby={undefined}
          className="fixed inset-y-0 left-0 z-30 shadow-float outline-none"
          onClick={(event) => (event.target as Element).closest("a, [data-closes-drawer]") && onClose()}
          // In a name that is being typed, Escape drops only that.
          onEscapeKeyDown={(event) => event.target instanceof HTMLInputElement && event.preventDefault()}
          onCloseAutoFocus={() => opener.current?.focus()}
        >
          <Drawer.Title className="sr-only">Sidebar</Drawer.Title>
          <Sidebar />
        </Drawer.Content>
      </Drawer.Portal>
    </Drawer.Root>
  );
}
