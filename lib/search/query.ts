import { codesMatching, jointOf } from "./codes";
import { labelOf } from "./labels";
import { finderOf, type Token } from "./occurrences";
import { isInSequence, scanWords, type WordKind } from "./words";

/** Something that an item must have. */
export interface Word {
  /** Any one will do. */
  spellings: string[];
  /** It is the last, and may be unfinished. */
  isOpen: boolean;
  /** Short words are the commoner. Counting would be more exact, but would tell of items that the caller may not read. */
  weight: number;
}

export interface Query {
  words: Word[];
  tokens: Token[];
  /** The phrases in quotes. */
  quoted: Token[][];
  /** All of it as a `Label` has it. */
  wholes: string[];
  find: ReturnType<typeof finderOf>;
}

const inQuotes = /["“”„‟＂«»「『〝][^"“”„‟＂«»「」『』〝〞〟]*["“”＂«»」』〞〟]/g;

const weightOf = (word: string, kind: WordKind) =>
  kind === "word" && !/\d/.test(word) ? Math.min(1, word.length / 6) ** 2 : 1;

export function parseQuery(typed: string): Query {
  const found: { spellings: string[]; kind: WordKind; start: number; weight: number }[] = [];
  const tokens: (Token & { start: number })[] = [];
  let previousEnd = 0;
  scanWords(typed, (word, kind, start, end, spelledOut) => {
    if (kind === "part") return;
    const [spellings, weight] = [spelledOut ? [word, spelledOut] : [word], weightOf(word, kind)];
    if (isInSequence(kind)) {
      const [codes, joint] = [codesMatching(spellings), jointOf(typed, previousEnd, start)];
      tokens.push({ word, codes, joint, isPaired: false, isCharacter: kind === "character", weight, start });
      previousEnd = end;
    } else if (kind === "pair") (tokens.at(-1) as Token).isPaired = true;
    // A pair or a name says more than the characters inside it.
    while (found.at(-1)?.kind !== "pair" && (found.at(-1)?.start ?? -1) >= start) found.pop();
    found.push({ spellings, kind, start, weight });
  });
  const quoted = Array.from(typed.matchAll(inQuotes), ({ 0: { length }, index }) =>
    tokens.filter(({ start }) => start > index && start < index + length),
  ).filter(({ length }) => length > 0);

  const mayBeOpen = quoted.at(-1)?.at(-1) !== tokens.at(-1);
  const words = new Map<string, Word>();
  for (const [index, { spellings, kind, weight }] of found.entries()) {
    const isOpen = mayBeOpen && index === found.length - 1 && (kind === "word" || kind === "name");
    if (!words.has(`${spellings}`)) words.set(`${spellings}`, { spellings, isOpen, weight });
  }
  return { words: [...words.values()], tokens, quoted, wholes: labelOf(typed).wholes, find: finderOf(tokens) };
}

/** Whether a word of a text is the one asked for, or goes on from it. */
export const fits = ({ spellings, isOpen }: Word, word: string) =>
  spellings.some((spelling) => (isOpen ? word.startsWith(spelling) : word === spelling));
