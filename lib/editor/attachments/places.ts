import { isolateHistory } from "@codemirror/commands";
import { type EditorState, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";

/** Where an upload's link will go. It is kept beside the text, so no save, draft or undo can hold a placeholder. */
export interface Place {
  id: string;
  name: string;
  at: number;
}

export const addPlace = StateEffect.define<Place>();
export const removePlace = StateEffect.define<string>();

/** In the order in which they were added. What is typed at a place goes after it, as if the link were there already. */
export const places = StateField.define<Place[]>({
  create: () => [],
  update(before, { changes, effects }) {
    const removed = effects.find((effect) => effect.is(removePlace))?.value;
    const added = effects.flatMap((effect) => (effect.is(addPlace) ? effect.value : []));
    if (before.length + added.length === 0) return before;
    const filled = before.findIndex(({ id }) => id === removed);
    const mapped = before.map((place, index) => ({
      ...place,
      // Files that were dropped together keep their order.
      at: changes.mapPos(place.at, filled >= 0 && index > filled ? 1 : -1),
    }));
    return [...mapped.filter(({ id }) => id !== removed), ...added];
  },
});

// A link must not change what its neighbours mean, as it would after `!` or a code fence, or in front of a heading.

function gapAfter(text: string) {
  if (/^\s*(```|~~~|---|\+\+\+)/.test(text)) return "\n\n";
  return /\S$/.test(text) ? " " : "";
}

function gapBefore(text: string, startsLine: boolean) {
  if (startsLine && /^\s*([#>*+|`~<$=_-]|\d+[.)] )/.test(text)) return "\n\n";
  return /^[\p{L}\p{N}![]/u.test(text) ? " " : "";
}

/** Puts a link at its place, as one step to undo. */
export function fillPlace(state: EditorState, id: string, link: string): TransactionSpec {
  const from = state.field(places).find((place) => place.id === id)?.at ?? state.doc.length;
  const { text, from: start } = state.doc.lineAt(from);
  const [before, after] = [text.slice(0, from - start), text.slice(from - start)];
  const changes = state.changes({ from, insert: gapAfter(before) + link + gapBefore(after, before === "") });
  return {
    changes,
    selection: state.selection.map(changes, 1),
    effects: removePlace.of(id),
    annotations: isolateHistory.of("full"),
  };
}
