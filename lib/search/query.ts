import type { Match } from "@/db/search/engine";
import { startingWith, titleTerm, wholeTitleTerm } from "./terms";
import { scanWords, type WordKind } from "./words";

export interface Query {
  /** An item must have them all. */
  words: string[];
  /** The last of them, where it may be unfinished. */
  prefix: string | undefined;
  wholeTitle: string;
}

export function parseQuery(typed: string): Query {
  const found: { word: string; kind: WordKind; start: number }[] = [];
  const spelling: string[] = [];
  scanWords(typed, (word, kind, start) => {
    if (kind === "word" || kind === "character") spelling.push(word);
    // A pair or a name says more than the characters inside it.
    while (found.at(-1)?.kind !== "pair" && (found.at(-1)?.start ?? -1) >= start) found.pop();
    found.push({ word, kind, start });
  });
  const words = found.map(({ word }) => word);
  const last = found.at(-1);
  const isOpen = last && (last.kind === "word" || last.kind === "name") && !words.slice(0, -1).includes(last.word);
  return { words: [...new Set(words)], prefix: isOpen ? last.word : undefined, wholeTitle: wholeTitleTerm(spelling) };
}

/** The ranks, best first. Each leaves out what an earlier one has, so that no item is listed twice. */
export function ranksOf({ words, prefix, wholeTitle }: Query): Match[] {
  if (words.length === 0) return [];
  const titleTerms = words.map((word) => ({ term: titleTerm(word), isPrefix: word === prefix }));
  const sameTitle = { term: wholeTitle };
  const wholeInTitle = { all: words.map((word) => ({ term: titleTerm(word) })) };
  const inTitle = { all: titleTerms };
  const partlyInTitle = { any: titleTerms };
  const whole = { all: words.map((term) => ({ term })) };
  const anywhere = { all: words.map((term) => (term === prefix ? startingWith(term) : { term })) };
  const ranks: (Match | false)[] = [
    { all: [sameTitle, wholeInTitle] },
    { only: wholeInTitle, unless: sameTitle },
    prefix !== undefined && { only: inTitle, unless: wholeInTitle },
    words.length > 1 && { only: { all: [partlyInTitle, anywhere] }, unless: inTitle },
    { only: whole, unless: partlyInTitle },
    prefix !== undefined && { only: anywhere, unless: { any: [whole, partlyInTitle] } },
  ];
  return ranks.filter((rank) => rank !== false);
}
