import type { Range } from "../offsets";
import { objectMark } from "./glyphs";
import { SourceMap } from "./source-map";

const contextLength = 2000;

const isInFence = (before: string) => (before.match(/^[ \t>]*(?:```[^`\n]*|~~~.*)$/gm)?.length ?? 0) % 2 === 1;

const hasWords = (marks: string) => /\p{L}/u.test(marks.replace(/\]\([^)]*\)|<[^<>]*>/g, ""));

/**
 * A piece of Markdown as a reader sees it, if it stood at `range` in `source`. Only the paragraph around it is parsed.
 * One that starts or ends in something unseen, such as a link's address, stays as it is.
 */
export function plainQuote(quote: string, source: string, [from, to]: Range): string {
  if (isInFence(source.slice(0, from))) return quote;
  const before = source
    .slice(Math.max(0, from - contextLength), from)
    .split("\n\n")
    .at(-1) as string;
  const [after] = source.slice(to, to + contextLength).split("\n\n");
  const text = before + quote + after;
  const end = before.length + quote.length;
  const glyphs = new SourceMap(text).between(before.length, end);
  const [first, last] = [glyphs[0], glyphs.at(-1)];
  if (!first || !last || hasWords(text.slice(before.length, first.from) + text.slice(last.to, end))) return quote;
  return glyphs
    .map(({ unit, from, to }, nth) => {
      const isApart = /[\s|]|<br/.test(text.slice(glyphs[nth - 1]?.to ?? from, from));
      return (isApart ? " " : "") + (unit === objectMark ? text.slice(from, to) : unit);
    })
    .join("");
}
