"use client";

import { useEffect } from "react";

const buttonOf = ({ target }: Event) => (target instanceof Element ? target.closest("button, [role=menuitem]") : null);

/** The button on which the present run of clicks began. */
let pressed: Element | null = null;

/** The first click may have sent the focus to a field. The second must leave it there, wherever it lands. */
function keepFocus(event: MouseEvent) {
  if (event.detail <= 1) pressed = buttonOf(event);
  else if (pressed) event.preventDefault();
}

const doubleClick = { milliseconds: 500, pixels: 5 };

let buttonDown: PointerEvent | undefined;

/** A dialog that the first click opened would take the second for a click outside it. Pointer events have no count. */
function keepOpen(event: PointerEvent) {
  const first = buttonDown;
  buttonDown = buttonOf(event) ? event : undefined;
  if (!first || buttonDown || event.timeStamp - first.timeStamp > doubleClick.milliseconds) return;
  if (Math.hypot(event.x - first.x, event.y - first.y) <= doubleClick.pixels) event.stopPropagation();
}

function swallowRepeat(event: MouseEvent | KeyboardEvent) {
  const isKey = event instanceof KeyboardEvent;
  const isRepeat = isKey ? event.repeat && event.key === "Enter" : event.detail > 1;
  const button = buttonOf(event);
  if (!isRepeat || !button || (button.hasAttribute("aria-pressed") && (isKey || button === pressed))) return;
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
    const options = { capture: true, signal: listening.signal };
    for (const name of ["click", "keydown"] as const) addEventListener(name, swallowRepeat, options);
    addEventListener("pointerdown", keepOpen, options);
    addEventListener("mousedown", keepFocus, options);
    return () => listening.abort();
  }, []);
  return null;
}
