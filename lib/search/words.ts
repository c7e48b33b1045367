import { fold, foldSpelledOut } from "./fold";

/** Longer words are cut here, in the index and in queries alike. */
const longestWord = 64;

export const cut = (word: string) =>
  word.length > longestWord ? word.slice(0, longestWord).replace(/\p{Cs}$/u, "") : word;

type Spellings = [word: string, spelledOut?: string];

const mostFoldsKept = 50_000;
const folds = new Map<string, Spellings>();

const tidy = (folded: string) => cut(folded.replace(/[^\p{L}\p{N}\p{M}\p{EPres}]/gu, ""));

function spellingsOf(written: string): Spellings {
  let spellings = folds.get(written);
  if (spellings === undefined) {
    if (folds.size >= mostFoldsKept) folds.clear();
    // A copy, since a slice would keep its whole document in memory.
    const copy = structuredClone(written);
    const [word, spelledOut] = [tidy(fold(copy)), tidy(foldSpelledOut(copy))];
    spellings = word === spelledOut ? [word] : [word, spelledOut];
    folds.set(copy, spellings);
  }
  return spellings;
}

const [gap, letter, mark, unspaced, emoji] = [1, 2, 3, 4, 5];

const patterns: [RegExp, number][] = [
  // With the vowels and finals of decomposed Hangul, half-width voicing marks, the soft hyphen and the joiners.
  [/[\p{M}\u1160-\u11ff\uff9e\uff9f\u00ad]|\p{Join_Control}/u, mark],
  [/\p{EPres}/u, emoji],
  // With the apostrophes that Unicode counts as letters.
  [/[^\p{L}\p{N}]|[ʻʼ]/u, gap],
  [/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ーｰ〆\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u, unspaced],
];

const kinds = new Uint8Array(0x110000);

function kindOf(code: number): number {
  kinds[code] ||= patterns.find(([pattern]) => pattern.test(String.fromCodePoint(code)))?.[1] ?? letter;
  return kinds[code] as number;
}

/**
 * A `word` stands between spaces or punctuation. Scripts that have no spaces give each `character`, and each `pair`
 * of neighbours. A `name` such as c++ follows the word that is its letter, and each `part` follows its camelCase word.
 */
export type WordKind = "word" | "character" | "pair" | "name" | "part";

/** Müller is the `word` muller, and mueller `spelledOut`. */
type Visit = (word: string, kind: WordKind, start: number, end: number, spelledOut?: string) => void;

const isCommonHan = (code: number) => code >= 0x4e00 && code <= 0x9fff;

const nameEnding = /\+\+|[+#](?![\p{L}\p{N}])/uy;

/** Before the U of getUser and the S of HTTPServer, but not the L of URLs. */
const hump = /(?<=[\p{Ll}\p{N}]\p{M}*)\p{Lu}|(?<=\p{Lu})\p{Lu}(?!s(?!\p{Ll}))(?=\p{Ll})/gu;

/** A word with more is a key or a hash. */
const mostParts = 10;
const mostPartsTogether = 3;

function visitParts(written: string, start: number, visit: Visit) {
  const cuts = [0, ...Array.from(written.matchAll(hump), ({ index }) => index), written.length];
  if (cuts.length > mostParts + 1) return;
  for (const [index, from] of cuts.entries()) {
    for (const to of cuts.slice(index + 1, index + 1 + mostPartsTogether)) {
      if (to - from === written.length) continue;
      const [word, spelledOut] = spellingsOf(written.slice(from, to));
      if (word !== "") visit(word, "part", start + from, start + to, spelledOut);
    }
  }
}

/** Visits each word, folded, with its place in `text`. */
export function scanWords(text: string, visit: Visit) {
  let previous = { word: "", start: 0, end: -2 };
  for (let at = 0; at < text.length; ) {
    const start = at;
    let code = text.codePointAt(at) as number;
    const kind = kindOf(code);
    at += code > 0xffff ? 2 : 1;
    if (kind === gap || kind === mark) continue;
    let allBits = code;
    let mayHaveHump = false;
    while (at < text.length) {
      code = text.codePointAt(at) as number;
      const next = kindOf(code);
      if (next !== mark && (next !== letter || kind !== letter)) break;
      allBits |= code;
      mayHaveHump ||= code > 0x7f || (code >= 0x41 && code <= 0x5a);
      at += code > 0xffff ? 2 : 1;
    }
    // Decomposed text is several times as long as what it folds to.
    const written = text.slice(start, Math.min(at, start + longestWord * 4));
    const isPlain = allBits < 0x80 || (written.length === 1 && isCommonHan(allBits));
    const spellings = isPlain ? undefined : spellingsOf(written);
    const word = spellings ? spellings[0] : kind === letter ? cut(written).toLowerCase() : written;
    if (word === "") continue;
    visit(word, kind === letter ? "word" : "character", start, at, spellings?.[1]);
    if (kind === unspaced) {
      // A line may wrap in the middle of a word.
      const follows = previous.end === start || (previous.end === start - 1 && text[start - 1] === "\n");
      if (follows) visit(previous.word + word, "pair", previous.start, at);
      previous = { word, start, end: at };
    } else if (word.length === 1 && word >= "a" && word <= "z") {
      nameEnding.lastIndex = at;
      const ending = nameEnding.exec(text)?.[0];
      if (ending) visit(word + ending, "name", start, at + ending.length);
    } else if (mayHaveHump && written.length <= longestWord && /.\p{Lu}/u.test(written)) {
      visitParts(written, start, visit);
    }
  }
}

/** The kinds that make up a text's sequence of words. The others overlap them. */
export const isInSequence = (kind: WordKind) => kind === "word" || kind === "character";
