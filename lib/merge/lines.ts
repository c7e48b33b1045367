import { type Budget, bounds } from "./budget";
import { growth } from "./groups";
import { classifyLines, type LineKind } from "./markdown";
import { diffSequences, type Edit, joinEdits } from "./sequence";
import { type Sequence, slideEdits } from "./slide";

export interface Lines extends Sequence {
  /** Each with its line end. */
  texts: string[];
  kinds: LineKind[];
  /** How often a line occurs. */
  count(id: number): number;
}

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

export function toLines(texts: string[], ids: number[]): Lines {
  let kinds: LineKind[] | undefined;
  let counts: Int32Array | undefined;
  return {
    texts,
    ids,
    get kinds() {
      kinds ??= classifyLines(texts);
      return kinds;
    },
    count(id) {
      if (!counts) {
        counts = new Int32Array(ids.reduce((highest, each) => Math.max(highest, each), 0) + 1);
        for (const each of ids) counts[each] = (counts[each] ?? 0) + 1;
      }
      return counts[id] ?? 0;
    },
    seam(position) {
      if (position > 0 && texts[position - 1] !== "\n") return 0;
      return position === texts.length || texts[position]?.startsWith("#") ? 2 : 1;
    },
  };
}

export function diffLines(before: Lines, after: Lines, budget: Budget): Edit[] {
  return slideEdits(diffSequences(before.ids, after.ids, "lines", budget), before, after);
}

export function allBlank({ texts }: Lines, from: number, to: number): boolean {
  for (let i = from; i < to; i++) if (texts[i]?.trim()) return false;
  return true;
}

/** Blank lines match anywhere, so they part two edits only if neither changes the number of lines. */
export function joinLooseEdits(edits: Edit[], base: Lines): Edit[] {
  return joinEdits(edits, (a, b) => a.to === b.from || (!!(growth(a) || growth(b)) && allBlank(base, a.to, b.from)));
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
