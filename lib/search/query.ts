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

export interface Rank {
  match: Match;
  /** What is left of `match` to test in an entry that is known to have all the words. */
  rest?: Match;
}

/** The words that must be there whole. */
export const finishedWords = ({ words, prefix }: Query) =>
  words.filter((word) => word !== prefix).map((term) => ({ term }));

export const allWords = (query: Query): Match => ({
  all: query.prefix ? [...finishedWords(query), startingWith(query.prefix)] : finishedWords(query),
});

/** The ranks, best first. Each leaves out what an earlier one has, so that no item is listed twice. */
export function ranksOf(query: Query): Rank[] {
  const { words, prefix, wholeTitle } = query;
  if (words.length === 0) return [];
  const titleTerms = words.map((word) => ({ term: titleTerm(word), isPrefix: word === prefix }));
  const sameTitle = { term: wholeTitle };
  const wholeInTitle = { all: words.map((word) => ({ term: titleTerm(word) })) };
  const inTitle = { all: titleTerms };
  const partlyInTitle = { any: titleTerms };
  const whole = { all: words.map((term) => ({ term })) };
  const [anywhere, finished] = [allWords(query), { all: finishedWords(query) }];
  const [isOpen, hasSeveral] = [prefix !== undefined, words.length > 1];
  const inBody = (having: (words: Match) => Match) => ({
    match: having(anywhere),
    rest: hasSeveral && prefix && startingWith(prefix).isPrefix ? having(finished) : undefined,
  });
  const ranks: (Rank | false)[] = [
    { match: { all: [sameTitle, wholeInTitle] } },
    { match: { only: wholeInTitle, unless: sameTitle } },
    isOpen && { match: { only: inTitle, unless: wholeInTitle } },
    hasSeveral && inBody((words) => ({ only: { all: [partlyInTitle, words] }, unless: inTitle })),
    { match: { only: whole, unless: partlyInTitle } },
    isOpen && inBody((words) => ({ only: words, unless: { any: [whole, partlyInTitle] } })),
  ];
  return ranks.filter((rank) => rank !== false);
}
