import type { ChangeSet, Text as Doc } from "@codemirror/state";

/** In half lines: line n is 2n, and the seam above it 2n - 1. */
type Span = [first: number, last: number];

function spansOf(changes: ChangeSet, doc: Doc): Span[] {
  const spans: Span[] = [];
  changes.iterChanges((from, to, _start, _end, inserted) => {
    const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
    const isAt = (edge: number, line: number) => from === to && from === edge && inserted.line(line).length === 0;
    const seam = isAt(first.to, 1) ? 1 : isAt(first.from, inserted.lines) ? -1 : 0;
    // Taking out whole lines leaves the next line alone, but not the seam: a line that is added there may lose its end.
    const endsAtSeam = to > from && from === first.from && to === last.from && inserted.length === 0;
    spans.push([2 * first.number + seam, 2 * last.number + seam - (endsAtSeam ? 1 : 0)]);
  });
  return spans;
}

const isSeam = ([first, last]: Span) => first === last && first % 2 === 1;

/** Whether two changes to `doc` alter the same line, or one adds lines inside what the other replaces. */
export function overlaps(a: ChangeSet, b: ChangeSet, doc: Doc): boolean {
  const [left, right] = [spansOf(a, doc), spansOf(b, doc)];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const [one, other] = [left[i] as Span, right[j] as Span];
    if (one[0] <= other[1] && other[0] <= one[1] && !(isSeam(one) && isSeam(other))) return true;
    if (one[1] < other[1]) i++;
    else j++;
  }
  return false;
}
