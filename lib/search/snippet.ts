import type { Query } from "./query";
import { fold, scanWords } from "./words";

type Mark = [start: number, end: number];

const snippetLength = 180;
const leadIn = 40;

/** A long body is read in blocks, and only one that holds a word's letters is taken apart into words. */
const blockLength = 8000;
const overlap = 400;

function matchesIn(text: string, { words, prefix }: Query) {
  const wanted = new Set(words);
  const matches: { word: string; start: number; end: number }[] = [];
  scanWords(text, (word, _, start, end) => {
    if (wanted.has(word)) matches.push({ word, start, end });
    else if (prefix && word.startsWith(prefix)) matches.push({ word: prefix, start, end });
  });
  return matches;
}

/** In order, and joined where they touch. */
export function marksIn(text: string, query: Query): Mark[] {
  const marks: Mark[] = [];
  for (const { start, end } of matchesIn(text, query)) {
    const last = marks.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return marks;
}

/** The first place near `at` that follows a space or, failing that, splits no character. */
function breakNear(text: string, at: number, reach: number): number {
  if (at <= 0 || at >= text.length) return at <= 0 ? 0 : text.length;
  const space = text.slice(at - 1, at + reach).search(/\s/);
  if (space >= 0) return at + space;
  return (text.codePointAt(at - 1) as number) > 0xffff ? at + 1 : at;
}

const holdsAny = (text: string, clues: string[]) => clues.some((clue) => text.includes(clue));

/** Where the most different words of the query stand together, in the first block that has any. */
export function findPassage(body: string, query: Query): number | undefined {
  // Only so many, or a long query would multiply the time that a long body takes.
  const clues = query.words.toSorted((a, b) => b.length - a.length).slice(0, 8);
  for (let at = 0; at < body.length; at += blockLength) {
    const from = breakNear(body, at, overlap / 4);
    const block = body.slice(from, breakNear(body, at + blockLength + overlap, overlap / 4));
    if (at > 0 && !holdsAny(fold(block), clues)) continue;
    const matches = matchesIn(block, query);
    let best = { start: 0, count: 0 };
    for (const [index, { start }] of matches.entries()) {
      const near = matches.slice(index, index + 30).filter(({ end }) => end <= start + snippetLength - leadIn);
      const count = Math.max(1, new Set(near.map(({ word }) => word)).size);
      if (count > best.count) best = { start, count };
      if (count === query.words.length) break;
    }
    if (best.count > 0) return from + best.start;
  }
  return undefined;
}

/** One line of the text around `at`, without the marks of headings. */
export function snippetAt(body: string, at = 0): string {
  const start = breakNear(body, at - leadIn, leadIn / 2);
  const end = breakNear(body, start + snippetLength, leadIn / 2);
  const line = body
    .slice(start, end)
    .replace(/^#{1,6} /gm, "")
    .replace(/\s+/g, " ")
    .trim();
  return `${start > 0 ? "…" : ""}${line}${end < body.length ? "…" : ""}`;
}
