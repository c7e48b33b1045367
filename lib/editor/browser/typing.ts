const pauseMilliseconds = 3000;

let lastInput = Number.NEGATIVE_INFINITY;

/** Whether someone is in the middle of typing, in any field. A click or a shortcut ends that. */
export const isTyping = () => performance.now() - lastInput < pauseMilliseconds;

/** Safari ends a composition before the keydown that ended it, which then has only its key code to show for it. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** A browser has one undo history for the page, and would undo the last edit even in a field behind a dialog. */
function keepUndoInFocus(event: InputEvent) {
  if (!event.inputType.startsWith("history") || document.activeElement?.contains(event.target as Node)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Returns the function that stops it. */
export function watchTyping(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const stopped = () => {
    lastInput = Number.NEGATIVE_INFINITY;
  };
  const typed = () => {
    lastInput = performance.now();
  };
  addEventListener("beforeinput", typed, options);
  addEventListener("click", stopped, options);
  addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && stopped(), options);
  addEventListener("submit", stopped, options);
  addEventListener("beforeinput", keepUndoInFocus, options);
  return () => listening.abort();
}
