import { type EditorState, StateField, type Text } from "@codemirror/state";
import type { Span } from "./syntax";

interface Definition {
  at: number;
  label: string;
  line: string;
}

const normalized = (label: string) => label.trim().replace(/\s+/g, " ").toLowerCase();

function definitionsIn(doc: Text, { from, to }: Span): Definition[] {
  const found = doc.sliceString(from, to).matchAll(/^ {0,3}\[([^^\]\n][^\]\n]{0,999})\]:[ \t]*\S.*/gm);
  return [...found].map(({ 0: line, 1: label = "", index }) => ({ at: from + index, label: normalized(label), line }));
}

/** The lines that say where `[label]` leads. After the first reading, only changed lines are read. */
export const definitions = StateField.define<Definition[]>({
  create: ({ doc }) => definitionsIn(doc, { from: 0, to: doc.length }),
  update(before, { changes, newDoc }) {
    if (changes.empty) return before;
    const changed: Span[] = [];
    changes.iterChangedRanges((_, __, start, end) => {
      const [from, to, last] = [newDoc.lineAt(start).from, newDoc.lineAt(end).to, changed.at(-1)];
      if (last && from <= last.to) last.to = to;
      else changed.push({ from, to });
    });
    return before
      .map((definition) => ({ ...definition, at: changes.mapPos(definition.at) }))
      .filter(({ at }) => !changed.some(({ from, to }) => from <= at && at <= to))
      .concat(changed.flatMap((lines) => definitionsIn(newDoc, lines)))
      .sort((a, b) => a.at - b.at);
  },
});

export function definitionOf(state: EditorState, label: string): string | undefined {
  const wanted = normalized(label);
  return state.field(definitions).find((definition) => definition.label === wanted)?.line;
}
