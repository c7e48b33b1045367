import { StateEffect, StateField } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

const storageKey = "keepboth:source";
const choose = StateEffect.define<boolean>();

function remembered() {
  try {
    return localStorage.getItem(storageKey) === "plain";
  } catch {
    return false;
  }
}

/** Whether this person has chosen to see every mark. */
export const plainSource = StateField.define({
  create: remembered,
  update: (isPlain, { effects }) => effects.find((effect) => effect.is(choose))?.value ?? isPlain,
});

export function togglePlainSource(view: EditorView) {
  const isPlain = !view.state.field(plainSource);
  view.dispatch({ effects: choose.of(isPlain) });
  try {
    localStorage.setItem(storageKey, isPlain ? "plain" : "formatted");
  } catch {
    // Without storage, the choice lasts as long as the editor.
  }
  return true;
}
