import type { Range } from "../../markdown/offsets";
import { Author, seeded } from "../../merge/testing/generator/documents";
import { followRanges } from "..";
import { type EditKind, editsOf, WORD } from "./edits";
import { NEW, TracedText } from "./traced-text";

/** `twin`: it is on the other of two equal paragraphs side by side, which no comparison can tell apart. */
export type Verdict = "right" | "gone" | "lost" | "twin" | "wrong";

/** The edits of one save. A copy never goes with a removal, since the two together are a move. */
export const mixes: Record<string, EditKind[]> = {
  typing: ["typing", "typing", "typing"],
  layout: ["layout", "layout", "typing"],
  moved: ["moves"],
  "moved and edited": ["moves", "typing", "layout"],
  copied: ["copies"],
  "copied and edited": ["typing", "copies", "layout"],
  removed: ["removals", "typing"],
};

function madeUpPage(author: Author) {
  const sentence = () => `${author.times(4, 12, () => (author.random(3) ? author.word() : "the")).join(" ")}.`;
  const paragraph = () => author.times(1, 3, () => `The ${sentence()}`).join(" ");
  const lines = (line: () => string) => author.times(2, 5, line).join("\n");
  const boilerplate = paragraph();
  const blocks = [
    paragraph,
    paragraph,
    () => lines(() => `- [ ] Check ${author.word()} with ${author.pick(["Ann", "Bob"])}`),
    () => lines(() => `| ${author.word()} | ${author.pick(["todo", "done"])} | ${author.pick(["Ann", "Bob"])} |`),
  ];
  const section = () => {
    const parts = author.times(1, 3, () => author.pick(blocks)());
    return [`## ${author.word()}`, ...parts.toSpliced(author.random(3), 0, boilerplate), ""].join("\n\n");
  };
  return author.times(3, 6, section).join("");
}

/** Whether a range touches a paragraph or line that is the same as the one beside it. */
function touchesTwin(text: string, [from, to]: Range) {
  const twins = [...text.matchAll(/^((?:.+\r?\n)+?)\s*?\1/gm)];
  return twins.some(({ index, 0: both }) => index < to && index + both.length > from);
}

function judge(before: string, page: TracedText, [from, to]: Range, found: Range | null): Verdict {
  const isOwn = (origin: number) => origin >= from && origin < to && /[\p{L}\p{N}]/u.test(before[origin] as string);
  const left = page.origins.filter(isOwn).length;
  if (!found) return left * 2 > before.slice(from, to).replace(/[^\p{L}\p{N}]/gu, "").length ? "lost" : "gone";
  const held = page.origins.slice(...found);
  const foreign = held.filter((origin) => origin !== NEW && (origin < from || origin >= to)).length;
  if (held.some(isOwn) && foreign <= Math.max(3, to - from)) return "right";
  const isInItsPlace = page.origins[found[0] - 1] === from - 1 || page.origins[found[1]] === to;
  if (left === 0 && foreign === 0 && isInItsPlace) return "right";
  return touchesTwin(before, [from, to]) || touchesTwin(page.text, found) ? "twin" : "wrong";
}

/** Edits one page around one passage, and judges where that and four others are said to be. */
export function trial(seed: number, mix: EditKind[], pages: string[] = []) {
  const author = new Author(seeded(seed), false);
  const before = pages.length > 0 ? author.pick(pages) : madeUpPage(author);
  const page = new TracedText(before);
  const words = page.find(WORD);
  const ranges = author.times(5, 5, (): Range => {
    const first = author.random(words.length);
    const last = Math.min(first + author.pick([0, 1, 2, 4, 8, 20]), words.length - 1);
    return [words[first]?.[0] ?? 0, words[last]?.[1] ?? 0];
  });
  const [focus] = ranges as [Range];
  for (const kind of mix) {
    author.pick(editsOf(page, author, page.origins.indexOf(focus[0]), before.slice(...focus))[kind])();
  }
  if (author.random(10) === 0) for (const [at] of page.find(/\n/g).reverse()) page.insert(at, "\r");
  return followRanges(before, page.text, ranges).map((found, at) => {
    const range = ranges[at] as Range;
    return { verdict: judge(before, page, range, found), before, after: page.text, range, found };
  });
}
