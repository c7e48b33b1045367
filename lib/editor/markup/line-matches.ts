import { StateField, type Text } from "@codemirror/state";
import type { Span } from "./syntax";

/** What `read` makes of each match of `pattern`, which must not span lines. After the first reading, only changed lines are read. */
export function lineMatches<Found>(pattern: RegExp, read: (match: RegExpExecArray) => Found) {
  const matchesIn = (doc: Text, { from, to }: Span) =>
    Array.from(doc.sliceString(from, to).matchAll(pattern), (match) => ({ ...read(match), at: from + match.index }));

  return StateField.define({
    create: ({ doc }) => matchesIn(doc, { from: 0, to: doc.length }),
    update(before, { changes, newDoc }) {
      if (changes.empty) return before;
      const changed: Span[] = [];
      changes.iterChangedRanges((_, __, start, end) => {
        const [from, to, last] = [newDoc.lineAt(start).from, newDoc.lineAt(end).to, changed.at(-1)];
        if (last && from <= last.to) last.to = to;
        else changed.push({ from, to });
      });
      return before
        .map((found) => ({ ...found, at: changes.mapPos(found.at) }))
        .filter(({ at }) => !changed.some(({ from, to }) => from <= at && at <= to))
        .concat(changed.flatMap((lines) => matchesIn(newDoc, lines)))
        .sort((a, b) => a.at - b.at);
    },
  });
}
