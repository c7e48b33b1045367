"use client";

import * as Radix from "@radix-ui/react-dropdown-menu";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { createPortal } from "react-dom";

const menuStyle =
  "z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-48 overflow-y-auto rounded-lg border bg-raised p-1 shadow-float outline-none";

export function Menu({ trigger, ...content }: { trigger: ReactElement } & ComponentProps<typeof Radix.Content>) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Content align="end" sideOffset={4} collisionPadding={8} className={menuStyle} {...content} />
    </Radix.Root>
  );
}

export interface Point {
  x: number;
  y: number;
}

interface MenuAtProps {
  at: Point;
  label: string;
  /** Has the focus back after Escape. */
  opener: HTMLElement;
  onClose: () => void;
  children: ReactNode;
}

/** A menu at a point of the window, open for as long as it is rendered. One serves all the rows of a long list. */
export function MenuAt({ at, label, opener, onClose, children }: MenuAtProps) {
  return createPortal(
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Trigger asChild>
        <span aria-hidden className="fixed" style={{ left: at.x, top: at.y }} />
      </Radix.Trigger>
      <Radix.Content
        aria-label={label}
        aria-labelledby={undefined}
        align="start"
        collisionPadding={8}
        className={menuStyle}
        onEscapeKeyDown={() => opener.focus({ preventScroll: true })}
        onCloseAutoFocus={(event) => event.preventDefault()}
      >
        {children}
      </Radix.Content>
    </Radix.Root>,
    document.body,
  );
}

export function MenuItem(props: ComponentProps<typeof Radix.Item>) {
  return (
    <Radix.Item
      className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 text-[13px] outline-none data-highlighted:bg-hover data-disabled:opacity-45 [&>svg]:text-muted"
      {...props}
    />
  );
}
