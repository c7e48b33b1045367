"use client";

import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { isComposing } from "@/lib/editor/browser/typing";
import { IconButton } from "./button";
import { returnFocusTo } from "./focus";

interface Props {
  title: string;
  description: ReactNode;
  onClose: () => void;
  /** A wide dialog fills a narrow screen. */
  wide?: boolean;
  /** For a dialog that opens unasked: a key or click that was meant for the page must not answer it. */
  interrupts?: boolean;
  footer?: ReactNode;
  children?: ReactNode;
}

const sizes = {
  narrow: "w-[calc(100vw-2rem)] max-w-md max-h-[88dvh] rounded-xl border",
  wide: "h-dvh w-screen sm:h-auto sm:max-h-[92dvh] sm:w-[calc(100vw-3rem)] sm:max-w-4xl sm:rounded-xl sm:border",
};

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, description, onClose, wide, interrupts, footer, children }: Props) {
  const content = useRef<HTMLDivElement>(null);
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          ref={content}
          className={`-translate-1/2 fixed top-1/2 left-1/2 z-40 flex flex-col overflow-hidden bg-raised shadow-float outline-none motion-safe:animate-appear ${sizes[wide ? "wide" : "narrow"]}`}
          onInteractOutside={(event) => interrupts && event.preventDefault()}
          onOpenAutoFocus={(event) => {
            if (!interrupts) return;
            event.preventDefault();
            content.current?.focus();
          }}
          onCloseAutoFocus={() => returnFocusTo(opener)}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
        >
          <div className="px-4 pt-5 pb-4 sm:px-6">
            <Radix.Title className="pr-8 font-semibold text-[17px] tracking-tight">{title}</Radix.Title>
            <Radix.Description className="mt-1 text-muted leading-relaxed">{description}</Radix.Description>
          </div>
          {children && <div className="min-h-0 flex-1 overflow-y-auto border-t px-4 py-4 sm:px-6">{children}</div>}
          {footer && (
            <div className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-3 sm:px-6">{footer}</div>
          )}
          <IconButton
            label="Close"
            className="absolute top-4 right-3 touch:top-2.5 touch:right-1.5 sm:right-4"
            onClick={onClose}
          >
            <X />
          </IconButton>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
