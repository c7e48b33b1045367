import { skeletonOf } from "./fold";

/** FNV-1a, mixed once more because only some of its bits are used. */
export function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return mix(hash);
}

export function mix(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (mixed ^ (mixed >>> 13)) >>> 0;
}

/** A word's code is 22 bits of its hash, and never 0, which parts one text from the next. */
const plainCode = (word: string) => hashOf(word) >>> 10 || 1;

/** A word with two spellings has one code, which both lead to. */
const sharedCode = (word: string) => plainCode(`~${skeletonOf(word)}`);

export const codeOf = (word: string, spelledOut?: string) => (spelledOut ? sharedCode(word) : plainCode(word));

/** The codes of the words that a typed word stands for. */
export const codesMatching = (spellings: string[]) => [...spellings.map(plainCode), sharedCode(spellings[0] as string)];

/** What joins a word to the one before it in an identifier: 1 for `_`, 2 for `.`, 3 for the like, or else 0. */
export function jointOf(text: string, previousEnd: number, start: number): number {
  if (previousEnd <= 0 || text[previousEnd] === " " || start - previousEnd > 3) return 0;
  const between = text.slice(previousEnd, start);
  return /^[-_./:@\\]+$/.test(between) ? "_.".indexOf(between.charAt(0)) + 1 || 3 : 0;
}

/** The words of a text in order, each as `code * 4 + joint`. */
export type Sequence = ArrayLike<number>;
