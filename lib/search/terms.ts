import type { Term } from "@/db/search/engine";
import { cut, scanWords } from "./words";

/** Starts this short have terms of their own, since each would otherwise stand for thousands of words. */
const longestStoredStart = 2;

export const titleTerm = (word: string) => `^${word}`;

export const wholeTitleTerm = (words: string[]) => cut(`=${words.join("")}`);

const startOf = (word: string, length: number) =>
  word.slice(0, (word.codePointAt(length - 1) ?? 0) > 0xffff ? length + 1 : length);

export const startingWith = (start: string): Term =>
  start.length <= longestStoredStart ? { term: `${start}*` } : { term: start, isPrefix: true };

/** All that the index keeps of an item: each term once, with no counts or positions. */
export function termsOf({ title, body }: { title: string; body: string }): string[] {
  const words = new Set<string>();
  const others = new Set<string>();
  const titleWords: string[] = [];
  scanWords(title, (word, kind) => {
    (kind === "word" || kind === "name" ? words : others).add(word);
    others.add(titleTerm(word));
    if (kind === "word" || kind === "character") titleWords.push(word);
  });
  others.add(wholeTitleTerm(titleWords));
  scanWords(body, (word, kind) => (kind === "word" || kind === "name" ? words : others).add(word));

  const starts = new Set<string>();
  for (const word of words) starts.add(startOf(word, longestStoredStart));
  for (const start of starts) others.add(`${start}*`).add(`${startOf(start, 1)}*`);
  return [...words, ...others];
}
