import { UNSPACED } from "../merge/characters";
import { markerLength } from "./units";

const SPACED_LETTER = new RegExp(String.raw`(?![${UNSPACED}])[\p{L}\p{N}\p{M}]`, "u");
const SIGN = new RegExp(String.raw`[${UNSPACED}\p{So}\p{Surrogate}]`, "u");

const [SPACE, PUNCTUATION, LETTER, WORD] = [1, 2, 3, 4];
const kinds = new Uint8Array(0x10000);

function kindOf(code: number) {
  if (!kinds[code]) {
    const character = String.fromCharCode(code);
    if (/\s/.test(character)) kinds[code] = SPACE;
    else kinds[code] = SPACED_LETTER.test(character) ? LETTER : SIGN.test(character) ? WORD : PUNCTUATION;
  }
  return kinds[code];
}

/**
 * Visits each word and punctuation mark. An emoji is a word, and so is each character of a script without spaces.
 * The hash ignores the case of ASCII letters.
 */
export function scan(text: string, visit: (hash: number, isWord: boolean, from: number, to: number) => void) {
  for (let at = 0; at < text.length; ) {
    const from = at;
    const kind = kindOf(text.charCodeAt(at));
    let hash = 0;
    do {
      const code = text.codePointAt(at) as number;
      hash = Math.imul(hash ^ (hash >>> 15) ^ (code >= 65 && code <= 90 ? code + 32 : code), 0x9e3779b1);
      at += code > 0xffff ? 2 : 1;
    } while (kind === LETTER && at < text.length && kindOf(text.charCodeAt(at)) === LETTER);
    if (kind !== SPACE) visit(hash >> 2, kind !== PUNCTUATION, from, at);
  }
}

/** The hashes of a unit's words. */
export function wordsOf(text: string): number[] {
  const words: number[] = [];
  scan(text.slice(markerLength(text)), (hash, isWord) => isWord && words.push(hash));
  return words;
}

/** The hashes of each two words in a row, with the start and the end counted as words. */
export function phrasesOf(text: string): number[] {
  const words = wordsOf(text);
  if (words.length > 0) words.push(1);
  return words.map((word, at) => (Math.imul((words[at - 1] ?? 2) ^ 0x5bd1e995, 0x85ebca6b) >> 2) ^ word);
}

export function tally<Item>(items: Item[]) {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** How many of `words` are in `stock`, which loses them. */
export function takeFrom(stock: Map<number, number>, words: number[]) {
  let taken = 0;
  for (const word of words) {
    const left = stock.get(word);
    if (!left) continue;
    stock.set(word, left - 1);
    taken++;
  }
  return taken;
}

/** The share of their words that two texts have in common, and that share of the shorter one. */
export function likeness(a: string, b: string) {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = takeFrom(tally(first), second);
  return {
    both: (2 * shared) / (first.length + second.length || 1),
    shorter: shared / (Math.min(first.length, second.length) || 1),
  };
}
