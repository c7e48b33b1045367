"use client";

import { useEffect } from "react";

function swallowRepeat(event: MouseEvent | KeyboardEvent) {
  const isRepeat = event instanceof KeyboardEvent ? event.repeat && event.key === "Enter" : event.detail > 1;
  if (
    !isRepeat ||
    !(event.target instanceof Element && event.target.closest("button:not([aria-pressed]), [role=menuitem]"))
  )
    return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A double click or a held Enter presses once, but for toggles. This cannot be left to each button: by the second click the first has
 * done its work, and another button may have moved under the pointer.
 */
export function SinglePresses() {
  useEffect(() => {
    const listening = new AbortController();
    for (const name of ["click", "keydown"] as const) {
      addEventListener(name, swallowRepeat, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return null;
}
