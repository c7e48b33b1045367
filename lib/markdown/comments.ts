import { type Cut, lastAtMost, lineStartsOf, type Range } from "./offsets";
import { commentLine } from "./syntax/blocks";
import { blockTokens } from "./syntax/dialect";

interface Block {
  isCode: boolean;
  /** Code between two fences. */
  isFenced: boolean;
  start: number;
  end: number;
  codeSpans?: Map<number, number>;
  percentMarks?: number[];
}

const holdsText = new Set(["paragraph_open", "heading_open", "tr_open", "html_block", "math_block"]);

/** Finds the block of text or code that an offset is in. */
function blocksOf(text: string) {
  const lineStarts = lineStartsOf(text);
  const blocks = blockTokens(text).tokens.flatMap(({ type, map, markup }): Block[] => {
    const isCode = type === "fence" || type === "code_block";
    if (!map || !(isCode || holdsText.has(type))) return [];
    const [start, end] = [lineStarts[map[0]] ?? text.length, lineStarts[map[1]] ?? text.length];
    return [{ isCode, isFenced: type === "fence" && text.slice(start, end).trimEnd().endsWith(markup), start, end }];
  });
  const starts = blocks.map(({ start }) => start);
  return (offset: number) => {
    const block = blocks[lastAtMost(starts, offset)];
    return block && offset < block.end ? block : undefined;
  };
}

/** The end of the code span that the run of backticks at `offset` opens, in time linear in the block. */
function endOfCodeSpan(text: string, block: Block, offset: number) {
  if (!block.codeSpans) {
    block.codeSpans = new Map();
    const lastRuns = new Map<number, number>();
    for (const { 0: run, index } of text.slice(block.start, block.end).matchAll(/`+/g)) {
      const earlier = lastRuns.get(run.length);
      if (earlier !== undefined) block.codeSpans.set(earlier, block.start + index + run.length);
      lastRuns.set(run.length, block.start + index);
    }
  }
  return block.codeSpans.get(offset);
}

/** Where a block has `%%` outside code. */
function percentMarksOf(text: string, block: Block): number[] {
  if (block.percentMarks) return block.percentMarks;
  block.percentMarks = [];
  let codeEnd = 0;
  const marks = /\\[\s\S]|`+|<(code|pre)\b[^<]*<\/\1>|<pre><code\b[^<]*|%%/g;
  for (const { 0: mark, index } of text.slice(block.start, block.end).matchAll(marks)) {
    const at = block.start + index;
    if (at < codeEnd) continue;
    if (mark === "%%") block.percentMarks.push(at);
    else if (mark.startsWith("`")) codeEnd = endOfCodeSpan(text, block, at) ?? 0;
  }
  return block.percentMarks;
}

/** Only quote marks and indentation come before `at` on its line. */
const opensLine = (text: string, at: number) => /(?:^|\n)[ \t>]*$/.test(text.slice(Math.max(0, at - 80), at));

/** Finds the next `closer`. It must be asked from left to right. */
function closersOf(text: string, closer: string) {
  let at = 0;
  return (from: number) => {
    if (at >= 0 && at < from) at = text.indexOf(closer, from);
    return at < 0 ? undefined : at;
  };
}

/** Which of a block's `marks` closes the `nth`, when one of them is a slip. Nothing if the `nth` is that slip. */
function closerAmongOdd(text: string, marks: number[], nth: number): number | undefined {
  const [first, next, last] = [marks[nth], marks[nth + 1], marks.at(-1)] as [number, number, number];
  const isPercentage = (at: number) => /\d/.test(text.charAt(at - 1));
  const hugsNext = (at: number) => /^\s%%[\p{L}\p{N}]/u.test(text.slice(at - 1, at + 3));
  if (isPercentage(first) !== isPercentage(last)) return isPercentage(first) ? undefined : next;
  if (hugsNext(first) !== hugsNext(next)) return hugsNext(first) ? next : undefined;
  // Any two could be the pair, and to show a comment is worse than to hide some words.
  return last;
}

function* findComments(text: string): Generator<Range> {
  const blockAt = blocksOf(text);
  const [htmlCloser, percentCloser] = [closersOf(text, "-->"), closersOf(text, "%%")];
  /** A mark that prose only mentions must not hide the paragraphs up to an example of it. */
  const endOf = (start: number, closer: number | undefined, length: number) => {
    if (closer !== undefined && !blockAt(closer)?.isFenced) return closer + length;
    if (opensLine(text, start)) return closer === undefined ? text.length : closer + length;
    return undefined;
  };
  const marksAround = (offset: number | undefined) => {
    const block = offset === undefined ? undefined : blockAt(offset);
    return block ? percentMarksOf(text, block) : [];
  };
  const endOfPercents = (start: number, block: Block | undefined) => {
    if (!block) return endOf(start, percentCloser(start + 2), 2);
    const marks = percentMarksOf(text, block);
    const nth = lastAtMost(marks, start);
    if (marks[nth] !== start) return undefined;
    const left = marks.length - nth;
    if (left > 1) {
      const goesOn = () => !/\d/.test(text.charAt(start - 1)) && marksAround(percentCloser(block.end)).length === 1;
      const closer = left % 2 === 0 || goesOn() ? marks[nth + 1] : closerAmongOdd(text, marks, nth);
      return closer && closer + 2;
    }
    const closer = percentCloser(block.end);
    // "100%%" is a slip. Nor may any stray mark in a line pair up with a comment that is whole in a later block.
    const isStray = /\d/.test(text.charAt(start - 1)) || marksAround(closer).length % 2 === 0;
    return isStray && !opensLine(text, start) ? undefined : endOf(start, closer, 2);
  };

  const marks = /\\[\s\S]|`+|<!--|%%/g;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index } = match;
    const block = blockAt(index);
    if (block?.isCode) marks.lastIndex = block.end;
    else if (mark === "<!--" || mark === "%%") {
      // `<!-->` is a whole comment.
      const end = mark === "%%" ? endOfPercents(index, block) : endOf(index, htmlCloser(index + 2), 3);
      if (end === undefined) continue;
      marks.lastIndex = end;
      yield [index, end];
    } else if (block && mark.startsWith("`")) marks.lastIndex = endOfCodeSpan(text, block, index) ?? marks.lastIndex;
  }
}

/**
 * The `<!-- HTML -->` and `%% Obsidian %%` comments outside code. A comment may span paragraphs, and one that opens a
 * line and is never closed runs to the end, as it does on GitHub. The text has line feeds only.
 */
export function commentCuts(text: string): Cut[] {
  if (!/<!--|%%/.test(text)) return [];
  const spaces = /[ \t]*/y;
  let [reached, isAtTop] = [0, true];
  return Array.from(findComments(text), ([start, end]): Cut => {
    isAtTop &&= !text.slice(reached, start).trim();
    reached = end;
    if (!opensLine(text, start)) return [start, end];
    // What follows a comment at the start of a line must not turn into indented code.
    spaces.lastIndex = end;
    spaces.test(text);
    return [start, spaces.lastIndex, !isAtTop && text[spaces.lastIndex] === "\n" ? commentLine : ""];
  });
}
