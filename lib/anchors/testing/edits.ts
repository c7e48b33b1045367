import type { Range } from "../../markdown/offsets";
import type { Author } from "../../merge/testing/generator/documents";
import type { TracedText } from "./traced-text";

export const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const PARAGRAPH = /(?<=\n\n)(?!#)(?:.+\n)+\n/g;
const SECTION = /^#+ .*\n(?:(?!#+ ).*\n)*/gm;
const ENTRY = /^(?:- |\d+\. |\| ).*\n(?![ \w])/gm;
const SENTENCE = /(?<=^|\. )\p{Lu}[^.\n|]{20,}\.(?=\s)/gmu;

/** Edits a text as people do, mostly at or near the passage that is now at `focus`. */
export function editsOf(page: TracedText, author: Author, focus: number, quote: string) {
  const { pick, random } = author;
  const distance = ([from, to]: Range) => Math.max(from - focus, focus - to + 1, 0);
  const fences = page.find(/^ *```.*\n(?:.*\n)*? *```/gm);
  const isInCode = (at: number) => fences.some(([from, to]) => at > from && at < to);
  /** Only words are edited inside code, where a `#` starts no section. */
  const find = (pattern: RegExp) => page.find(pattern).filter((range) => pattern === WORD || !range.some(isInCode));
  const near = (pattern: RegExp, among = 2) =>
    pick(
      find(pattern)
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, among),
    ) as Range | undefined;
  const words = () => author.times(1, 3, author.word).join(" ");
  const on = (pattern: RegExp, among: number, edit: (range: Range) => void) => () => {
    const range = near(pattern, among);
    if (range) edit(range);
  };
  /** Not right beside it, where no text could say which is the copy. */
  const apartFrom = ([from, to]: Range, pattern: RegExp) =>
    pick(find(pattern).filter(([at]) => at < from - 2 || at > to + 2))?.[0];
  const move = (pattern: RegExp) => on(pattern, 2, (range) => page.move(range, apartFrom(range, pattern) ?? range[0]));
  const copy = (pattern: RegExp, among = pattern, end = "") =>
    on(pattern, 1, (range) => {
      const at = apartFrom(range, among);
      if (at !== undefined) page.insert(at, page.text.slice(...range) + end);
    });
  const remove = (pattern: RegExp) => on(pattern, 2, (range) => page.replace(range, ""));
  const addParagraph = (text: string) => on(PARAGRAPH, 6, ([at]) => page.insert(at, `${text}\n\n`));

  return {
    typing: [
      on(WORD, 12, ([at]) => page.insert(at, `${words()} `)),
      on(WORD, 12, (range) => page.replace(range, words())),
      on(WORD, 12, ([, at]) => page.insert(at, "ed")),
      on(/\p{L}+ /gu, 12, (range) => page.replace(range, "")),
      on(/(?<=\p{L}) (?=\p{L})/gu, 12, (range) => page.replace(range, pick([". ", ".\n\n"]))),
      addParagraph(`${words()} ${words()}.`),
    ],
    layout: [
      on(/(?<=\n\n)(?:\p{L}.*\n)+/gu, 1, ([from, to]) => {
        for (const range of page.find(/(?<=\S)\s(?=\p{L})/gu)) {
          if (range[0] > from && range[1] < to) page.replace(range, random(6) ? " " : "\n");
        }
      }),
      on(/\p{L}+(?: \p{L}+)?/gu, 5, ([from, to]) => {
        for (const at of [to, from]) page.insert(at, "**");
      }),
      on(ENTRY, 2, ([at]) => page.insert(at, "  ")),
    ],
    moves: [move(PARAGRAPH), move(SECTION), move(ENTRY)],
    copies: [
      copy(PARAGRAPH),
      copy(SECTION),
      copy(ENTRY),
      copy(SENTENCE, PARAGRAPH, "\n\n"),
      addParagraph(`${words()} ${words()} ${words()} ${quote.replace(/\s+/g, " ")} ${words()} ${words()} ${words()}.`),
    ],
    removals: [remove(PARAGRAPH), remove(SECTION), remove(ENTRY), remove(SENTENCE)],
  };
}

export type EditKind = keyof ReturnType<typeof editsOf>;
