import { type ChangeEvent, type KeyboardEvent, useState } from "react";
import { FieldHistory } from "@/lib/editor/text/field-history";

export function undoKeyOf(event: KeyboardEvent<HTMLTextAreaElement>): "undo" | "redo" | undefined {
  // The key code, because `key` is another letter on a Cyrillic or Greek keyboard.
  const letter = String.fromCharCode(event.keyCode);
  const isUndoKey = letter === "Z" ? event.ctrlKey || event.metaKey : letter === "Y" && event.ctrlKey;
  if (!isUndoKey || event.altKey || event.currentTarget.readOnly) return undefined;
  return letter === "Z" && !event.shiftKey ? "undo" : "redo";
}

/**
 * Gives a text area an undo history of its own. The browser's is one for the whole page, so it cannot reach this
 * field's edits once another field has been typed in.
 */
export function useFieldUndo(value: string, setValue: (value: string) => void) {
  const [history] = useState(() => new FieldHistory());
  return {
    /** `typed` is the field's new value, as it is to be kept. */
    change: ({ timeStamp }: ChangeEvent, typed: string) => {
      history.record(value, typed, timeStamp);
      setValue(typed);
    },
    onKeyDown: (event: KeyboardEvent<HTMLTextAreaElement>) => {
      const [field, direction] = [event.currentTarget, undoKeyOf(event)];
      if (!direction) return;
      event.preventDefault();
      const step = history.step(direction, value);
      if (!step) return;
      field.value = step.text;
      field.setSelectionRange(step.caret, step.caret);
      setValue(step.text);
    },
  };
}
