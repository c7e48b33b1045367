// The terms of the index. A plain one is a word that the item has anywhere.
import type { Term } from "@/db/search/engine";
import { hashOf, mix } from "./codes";
import { skeletonOf } from "./fold";

/** A word of the title or the path. */
export const inLabel = "^";
/** A word of the title, the path or a heading, or one that is frequent. */
export const prominent = "#";
/** The whole title or name. */
export const wholeLabel = "=";

/** Starts this short have terms of their own, since each would otherwise stand for thousands of words. */
const longestStoredStart = 2;

const startOf = (word: string, length: number) =>
  word.slice(0, (word.codePointAt(length - 1) ?? 0) > 0xffff ? length + 1 : length);

export function startTerms(words: Iterable<string>, sign = ""): string[] {
  const starts = new Set<string>();
  for (const word of words) starts.add(startOf(word, longestStoredStart));
  for (const start of starts) starts.add(startOf(start, 1));
  return Array.from(starts, (start) => `${sign}${start}*`);
}

export const startingWith = (start: string, sign = ""): Term =>
  start.length <= longestStoredStart ? { term: `${sign}${start}*` } : { term: sign + start, isPrefix: true };

/**
 * Two neighbouring words fall in one of so many buckets, and the word after them in one of its slots. That narrows a
 * phrase of common words down to few items, at the cost of one term for each word and a vocabulary of fixed size.
 */
const buckets = 2 ** 14;
const slots = 8;

export const neighbourHash = (word: string) => hashOf(skeletonOf(word)) | 0;

const bucketOf = (first: number, second: number) => mix(Math.imul(first, 31) + second) & (buckets - 1);

/** These take each word's `neighbourHash`, and give a number for `runTerms`. */
export const runOf = (first: number, second: number, third: number) =>
  bucketOf(first, second) * slots + (third & (slots - 1));

export const runsOf = (first: number, second: number) =>
  Array.from({ length: slots }, (_, slot) => runOf(first, second, slot));

/** Two words of an identifier. */
export const joinedRunOf = (first: number, second: number, joint: number) =>
  buckets * slots + bucketOf(first + joint, second);

const digits = Buffer.from("0123456789abcdefghijklmnopqrstuvwxyz");

/** A term for each run, with spaces between them. An item has hundreds, so no string is made for each. */
export function runTerms(runs: number[]): string {
  const bytes = Buffer.allocUnsafe(runs.length * 6);
  let at = bytes.length;
  for (let run of runs) {
    do {
      bytes[--at] = digits[run % 36] as number;
      run = Math.floor(run / 36);
    } while (run > 0);
    bytes[--at] = 0x2b;
    bytes[--at] = 0x20;
  }
  return bytes.toString("latin1", at + 1);
}
