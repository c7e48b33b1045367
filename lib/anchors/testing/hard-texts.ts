import type { Range } from "../../markdown/offsets";
import { Author, seeded } from "../../merge/testing/generator/documents";

function filled(size: number, next: (author: Author) => string, seed = 1) {
  const author = new Author(seeded(seed), false);
  const parts: string[] = [];
  for (let bytes = 0; bytes < size; bytes += Buffer.byteLength(parts.at(-1) as string)) parts.push(next(author));
  return parts.join("");
}

const sentence = (author: Author) => `${author.times(5, 14, author.word).join(" ")}. `;
const prose = (author: Author) =>
  `${author.random(8) ? "" : `## ${author.word()}\n\n`}${sentence(author)}${sentence(author)}\n\n`;

const pairOf =
  (next: (author: Author) => string, edit: (text: string) => string, rangeLength = 30) =>
  (size: number, count: number) => {
    const before = filled(size, next);
    const ranges = Array.from({ length: count }, (_, at): Range => {
      const from = Math.floor((at / count) * before.length);
      return [from, Math.min(before.length, from + rangeLength)];
    });
    return { before, after: edit(before), ranges };
  };

const inMiddle = (text: string) => `${text.slice(0, text.length / 2)}x${text.slice(text.length / 2)}`;
const allOver = (text: string) => text.replace(/(.{200}) /gs, "$1 new ");

/** Pairs of texts of a given size, with a given number of ranges, that cost the most to compare. */
export const hardTexts = {
  "one key": pairOf(prose, inMiddle),
  "edits all over": pairOf(prose, allOver),
  "ranges over all of it": pairOf(prose, allOver, Number.POSITIVE_INFINITY),
  "paragraphs reversed": pairOf(prose, (text) => text.split("\n\n").reverse().join("\n\n")),
  rewritten: pairOf(prose, (text) => filled(text.length, prose, 2)),
  "one line of few words": pairOf((author) => author.pick(["a ", "b "]), allOver),
  "one short line, repeated": pairOf(() => "- a\n", allOver),
  "one heading, repeated": pairOf(() => "# a\n", allOver),
  "one short sentence, repeated": pairOf(() => "a. ", allOver),
  "one letter": pairOf(() => "a", inMiddle),
  "white space": pairOf((author) => author.pick([" ", "\n", "> "]), allOver),
  Chinese: pairOf(
    (author) => (author.random(20) ? String.fromCharCode(0x4e00 + author.random(2000)) : "。"),
    (text) => text.replace(/(.{200})/g, "$1新"),
  ),
};
