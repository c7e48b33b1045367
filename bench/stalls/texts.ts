import { limits } from "@/lib/contract/limits";
import { chineseVocabulary, itemMaker, seeded, vocabulary } from "../prose";

/** Leaves room for the edits that some cases make. */
const largest = limits.bodyBytes - 10_000;

function filled(piece: (index: number) => string, bytes = largest) {
  const pieces: string[] = [];
  for (let size = 0; ; ) {
    const next = piece(pieces.length);
    size += Buffer.byteLength(next);
    if (size > bytes) return pieces.join("");
    pieces.push(next);
  }
}

const random = seeded(1);
const anyOf = (words: string[]) => words[Math.floor(random() * words.length)];
const makeItem = itemMaker(3);

/** Each call gives another text. */
export const texts = {
  prose: (bytes?: number) => filled(() => `${makeItem().body}\n\n`, bytes),
  table: () => filled((row) => (row === 1 ? "|-|-|-|\n" : `| ${row} | ${anyOf(vocabulary)} | ${random()} |\n`)),
  Chinese: () => filled((index) => anyOf(chineseVocabulary) + (index % 50 ? "" : "。\n\n")),
  /** Six times as long in JSON. */
  escapes: () => filled(() => `${String.fromCharCode(1 + random() * 7).repeat(999)}\n`),
  links: () => filled((index) => `See [[${anyOf(vocabulary)} ${index % limits.linksInItem}]].\n\n`),
};

/** As dear to read, write and send as prose, but with no word to index. For cases that need many large texts. */
export const wordless = () => filled(() => `${anyOf(["—", "·", "…"])}${" ,;".repeat(20 + random() * 300)}\n\n`);

/** Nearly as many as are formatted. */
export const headings = () => Array.from({ length: 250_000 }, (_, index) => `# Heading ${index}\n`).join("");
