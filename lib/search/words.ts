/** Longer words are cut here, in the index and in queries alike. */
const longestWord = 64;

/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points. The breve of й makes a letter of its own. */
const accents = /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05c7\u064b-\u0652\u0670]|\u0640|\p{DI}/gu;

/** Letters that Unicode does not take apart, but that people type as if it did. */
const plain: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", ς: "σ" };
const unusual = new RegExp(`[${Object.keys(plain).join("")}]`, "g");

/** Takes away case, width and accents. Japanese voicing marks and Indic vowel signs spell words, so they stay. */
export const fold = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(accents, "")
    .replace(unusual, (letter) => plain[letter] as string)
    .normalize("NFC");

export const cut = (word: string) =>
  word.length > longestWord ? word.slice(0, longestWord).replace(/\p{Cs}$/u, "") : word;

const mostFoldsKept = 20_000;
const folds = new Map<string, string>();

function foldWord(word: string): string {
  let folded = folds.get(word);
  if (folded === undefined) {
    if (folds.size >= mostFoldsKept) folds.clear();
    folded = cut(fold(word).replace(/[^\p{L}\p{N}\p{M}\p{EPres}]/gu, ""));
    // A copy, since a slice would keep its whole document in memory.
    folds.set(structuredClone(word), folded);
  }
  return folded;
}

const [gap, letter, mark, unspaced, emoji] = [1, 2, 3, 4, 5];

const patterns: [RegExp, number][] = [
  // With the vowels and finals of decomposed Hangul, half-width voicing marks, the soft hyphen and the joiners.
  [/[\p{M}\u1160-\u11ff\uff9e\uff9f\u00ad]|\p{Join_Control}/u, mark],
  [/\p{EPres}/u, emoji],
  [/[^\p{L}\p{N}]/u, gap],
  [/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ーｰ〆\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u, unspaced],
];

const kinds = new Uint8Array(0x110000);

function kindOf(code: number): number {
  kinds[code] ||= patterns.find(([pattern]) => pattern.test(String.fromCodePoint(code)))?.[1] ?? letter;
  return kinds[code] as number;
}

/**
 * A `word` stands between spaces or punctuation. Scripts that have no spaces give each `character`, and each `pair`
 * of neighbours. A `name` such as c++ or f# follows the word that is its letter.
 */
export type WordKind = "word" | "character" | "pair" | "name";

const nameEnding = /\+\+|[+#](?![\p{L}\p{N}])/uy;

/** Visits each word, folded, with its place in `text`. */
export function scanWords(text: string, visit: (word: string, kind: WordKind, start: number, end: number) => void) {
  let previous = { word: "", start: 0, end: -1 };
  for (let at = 0; at < text.length; ) {
    const start = at;
    let code = text.codePointAt(at) as number;
    const kind = kindOf(code);
    at += code > 0xffff ? 2 : 1;
    if (kind === gap || kind === mark) continue;
    let allBits = code;
    while (at < text.length) {
      code = text.codePointAt(at) as number;
      const next = kindOf(code);
      if (next !== mark && (next !== letter || kind !== letter)) break;
      allBits |= code;
      at += code > 0xffff ? 2 : 1;
    }
    // Decomposed text is several times as long as what it folds to.
    const written = text.slice(start, Math.min(at, start + longestWord * 4));
    const word = allBits < 0x80 ? cut(written).toLowerCase() : foldWord(written);
    if (word === "") continue;
    visit(word, kind === letter ? "word" : "character", start, at);
    if (kind === unspaced) {
      if (previous.end === start) visit(previous.word + word, "pair", previous.start, at);
      previous = { word, start, end: at };
    } else if (word.length === 1 && word >= "a" && word <= "z") {
      nameEnding.lastIndex = at;
      const ending = nameEnding.exec(text)?.[0];
      if (ending) visit(word + ending, "name", start, at + ending.length);
    }
  }
}
