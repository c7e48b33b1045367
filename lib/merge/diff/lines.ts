import { type Budget, bounds } from "../budget";
import { diffSequences, type Edit, joinEdits, numbering } from "./sequence";
import { type Sequence, slideEdits } from "./slide";

/** Gives nothing for a text with too many lines to compare. */
export function splitLines(text: string): string[] | undefined {
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    if (lines.length === bounds.lines) return undefined;
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

/** The edits between two lists of lines. Line ends are compared as `normal` leaves them. */
export function diffLines(before: string[], after: string[], budget: Budget, normal = (line: string) => line): Edit[] {
  const idOf = numbering();
  const read = (texts: string[]): Sequence => ({
    ids: texts.map((text) => idOf(normal(text))),
    seam(position) {
      if (position > 0 && texts[position - 1] !== "\n") return 0;
      return position === texts.length || texts[position]?.startsWith("#") ? 2 : 1;
    },
  });
  const [old, now] = [read(before), read(after)];
  return slideEdits(diffSequences(old.ids, now.ids, "lines", budget), old, now);
}

/** Blank lines match anywhere, so they part two edits only if neither changes the number of lines. */
export function joinLooseEdits(edits: Edit[], before: string[]): Edit[] {
  const resizes = ({ from, to, start, end }: Edit) => end - start !== to - from;
  return joinEdits(
    edits,
    (a, b) =>
      a.to === b.from || ((resizes(a) || resizes(b)) && before.slice(a.to, b.from).every((line) => !line.trim())),
  );
}

/** The lengths of the start and the end that all the texts share, each cut just after a `separator`. */
export function sharedEnds([first = "", ...others]: string[], separator: string): [head: number, tail: number] {
  const shortest = Math.min(first.length, ...others.map((text) => text.length));
  let head = shortest;
  for (const text of others) {
    let same = 0;
    while (same < head && text.charCodeAt(same) === first.charCodeAt(same)) same++;
    head = same;
  }
  head = head && first.lastIndexOf(separator, head - 1) + 1;
  let tail = shortest - head;
  for (const text of others) {
    let same = 0;
    while (same < tail && text.charCodeAt(text.length - same - 1) === first.charCodeAt(first.length - same - 1)) same++;
    tail = same;
  }
  const cut = first.indexOf(separator, first.length - tail);
  return [head, cut < 0 ? 0 : first.length - cut - 1];
}
