import { type ChangeEvent, type KeyboardEvent, useState } from "react";
import { FieldHistory } from "@/lib/editor/text/field-history";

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
      const { currentTarget: field, shiftKey } = event;
      // The key code, because `key` is another letter on a Cyrillic or Greek keyboard.
      const letter = String.fromCharCode(event.keyCode);
      const isUndoKey = letter === "Z" ? event.ctrlKey || event.metaKey : letter === "Y" && event.ctrlKey;
      if (!isUndoKey || event.altKey || field.readOnly) return;
      event.preventDefault();
      const step = history.step(letter === "Z" && !shiftKey ? "undo" : "redo", value);
      if (!step) return;
      field.value = step.text;
      field.setSelectionRange(step.caret, step.caret);
      setValue(step.text);
    },
  };
}
