import { codeOf, jointOf } from "./codes";
import { fits, type Query, type Word } from "./query";
import { isInSequence, scanWords } from "./words";

export type Mark = [start: number, end: number];

const snippetLength = 180;
const leadIn = 40;

function matchesIn(text: string, { words }: Query) {
  const finished = new Map(words.flatMap((word) => word.spellings.map((spelling) => [spelling, word] as const)));
  const open = words.find(({ isOpen }) => isOpen);
  const wordFor = (found: string) => finished.get(found) ?? (open && fits(open, found) ? open : undefined);
  const matches: { word: Word; start: number; end: number }[] = [];
  scanWords(text, (found, _, start, end, spelledOut) => {
    const word = wordFor(found) ?? (spelledOut ? wordFor(spelledOut) : undefined);
    const last = matches.at(-1);
    // Of a camelCase word, the first part that fits is enough.
    if (word && !(last?.word === word && last.start <= start && start < last.end)) matches.push({ word, start, end });
  });
  return matches.sort((a, b) => a.start - b.start);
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

/** The whole query as a phrase, or else the first one in quotes. */
function phraseIn(text: string, query: Query): Mark | undefined {
  const [sequence, places]: [number[], Mark[]] = [[], []];
  scanWords(text, (word, kind, start, end, spelledOut) => {
    if (!isInSequence(kind)) return;
    sequence.push(codeOf(word, spelledOut) * 4 + jointOf(text, places.at(-1)?.[1] ?? 0, start));
    places.push([start, end]);
  });
  const occurrences = query.find(sequence);
  for (const tokens of [query.tokens, ...query.quoted].filter(({ length }) => length > 1)) {
    const phrases = occurrences.phrases(tokens);
    const { at } = phrases.find(({ isExact }) => isExact) ?? phrases[0] ?? {};
    if (at !== undefined) return [(places[at] as Mark)[0], (places[at + tokens.length - 1] as Mark)[1]];
  }
  return undefined;
}

export interface BestMatch {
  mark: Mark;
  /** The words of the query that it holds. */
  words: Set<Word>;
  /** Greater is better, and a phrase is worth `Infinity`. */
  worth: number;
}

/** A phrase, or else where the most words of the query stand closest together. */
export function bestMatchIn(text: string, query: Query): BestMatch | undefined {
  const phrase = query.tokens.length > 1 && phraseIn(text, query);
  if (phrase) return { mark: phrase, words: new Set(query.words), worth: Infinity };
  const matches = matchesIn(text, query);
  let best: BestMatch | undefined;
  for (const [index, { start }] of matches.entries()) {
    const words = new Set<Word>();
    let weight = 0;
    for (const { word, end } of matches.slice(index, index + 30)) {
      if (words.size > 0 && end > start + snippetLength - leadIn) break;
      if (words.has(word)) continue;
      words.add(word);
      weight += word.weight;
      const worth = weight - (words.size > 1 ? (end - start) / 100_000 : 0);
      if (!best || worth > best.worth) best = { mark: [start, end], words: new Set(words), worth };
    }
  }
  return best;
}

/** The first place near `at` that follows a space or, failing that, splits no character. */
export function breakNear(text: string, at: number): number {
  if (at <= 0 || at >= text.length) return at <= 0 ? 0 : text.length;
  const space = text.slice(at - 1, at + leadIn / 2).search(/\s/);
  if (space >= 0) return at + space;
  return (text.codePointAt(at - 1) as number) > 0xffff ? at + 1 : at;
}

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** One line of the text around `at`. `more` says whether the page has text beyond this. */
export function snippetAt(text: string, at: number, more = { before: false, after: false }): string {
  const before = text.slice(0, at).replace(/\s+/g, " ").trimStart();
  const line = before + oneLine(text.slice(at));
  const start = breakNear(line, before.length - leadIn);
  const end = breakNear(line, start + snippetLength);
  const [opening, closing] = [start > 0 || more.before ? "…" : "", end < line.length || more.after ? "…" : ""];
  return opening + line.slice(start, end).trim() + closing;
}
