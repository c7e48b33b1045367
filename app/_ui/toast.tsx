"use client";

import { X } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { Button, IconButton } from "./button";
import { focusContent } from "./focus";

export interface Toast {
  text: string;
  action?: { label: string; run: () => void };
}

const visibleMilliseconds = 10_000;
const ToastContext = createContext<(toast: Toast | undefined) => void>(() => {});

/** Returns a function that shows a passing message, in place of the last one. */
export const useToast = () => use(ToastContext);

export function ToastProvider({ children }: { children: ReactNode }) {
  const [toast, setToast] = useState<Toast>();
  return (
    <ToastContext value={setToast}>
      {children}
      <section
        aria-label="Notifications"
        aria-live="polite"
        data-toasts
        className="fixed bottom-4 left-4 z-50 max-w-[min(26rem,100vw-2rem)] print:hidden"
      >
        {toast && <ToastCard toast={toast} show={setToast} />}
      </section>
    </ToastContext>
  );
}

function ToastCard({ toast, show }: { toast: Toast; show: (toast: undefined) => void }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || !toast) return;
    const timer = setTimeout(() => show(undefined), visibleMilliseconds);
    return () => clearTimeout(timer);
  }, [toast, held, show]);
  const dismiss = () => {
    show(undefined);
    focusContent();
  };
  const act = () => {
    dismiss();
    toast.action?.run();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: pointing at it or focusing it only keeps it on screen
    <div
      className="pointer-events-auto flex items-center gap-2 rounded-lg border bg-raised py-2 pr-2 pl-3.5 shadow-float motion-safe:animate-appear"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <p className="wrap-anywhere mr-1 line-clamp-4">{toast.text}</p>
      {toast.action && <Button onClick={act}>{toast.action.label}</Button>}
      <IconButton label="Dismiss" onClick={dismiss}>
        <X />
      </IconButton>
    </div>
  );
}
