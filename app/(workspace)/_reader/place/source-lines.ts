import { indexOfLine, type Line } from "@/lib/editor/text/lines";
import { lastAtMost } from "@/lib/markdown/offsets";
import { countAbove, offsetIn, scrollToOffset } from "./spot";

// Each block says where it starts in the source. Within one, a share of its height stands for that share of its text.

const margin = 16;

function layoutOf(article: Element, body: string) {
  const blocks = [...article.querySelectorAll<HTMLElement>("[data-from]")];
  const starts = blocks.map(({ dataset }) => Number(dataset.from));
  const lineStarts = [0, ...Array.from(body.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const extentOf = (nth: number) => {
    const [block, from = 0, to = body.length] = [blocks[nth] as HTMLElement, starts[nth], starts[nth + 1]];
    return { block, from, length: Math.max(to - from, 1), height: block.offsetHeight || 1 };
  };
  return { blocks, starts, extentOf, lineStarts, lines: body.split(/\r\n?|\n/) };
}

/** The line of the source that is at the top of the screen, unless the title is. */
export function topLine(scroller: HTMLElement, article: Element, body: string): Line | undefined {
  const { blocks, extentOf, lineStarts, lines } = layoutOf(article, body);
  const nth = countAbove(scroller, blocks, margin + 1) - 1;
  if (nth < 0) return undefined;
  const { block, from, length, height } = extentOf(nth);
  const share = Math.min(Math.max((margin - offsetIn(scroller, block)) / height, 0), 1);
  const index = lastAtMost(lineStarts, from + length * share + 1);
  return { index, text: lines[index] ?? "" };
}

/** Gives a function that scrolls to the line, or nothing while the text is not there. */
export function scrollerToLine(scroller: HTMLElement, article: Element, body: string, line: Line) {
  const { starts, extentOf, lineStarts, lines } = layoutOf(article, body);
  if (starts.length === 0) return undefined;
  const offset = lineStarts[indexOfLine(lines, line)] ?? 0;
  const nth = Math.max(lastAtMost(starts, offset), 0);
  return () => {
    const { block, from, length, height } = extentOf(nth);
    scrollToOffset(scroller, block, margin - (height * Math.max(offset - from, 0)) / length);
  };
}
