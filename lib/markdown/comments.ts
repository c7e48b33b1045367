import MarkdownIt, { type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";

/** With HTML on, so that a fence or a blank line inside `<!-- -->` starts no block of its own. */
const blockParser = new MarkdownIt({ html: true }).use(footnotes);

/** A page shows every other tag as text, so a fence right below `<details>` must count as one here too. */
const withoutTags = (text: string) => text.replace(/<(?!!--)/g, "x");

interface Block {
  isCode: boolean;
  /** Code between two fences. */
  isFenced: boolean;
  start: number;
  end: number;
}

/** The blocks that hold text or code, in order. */
function leafBlocks(text: string): Block[] {
  const lineStarts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  const tokens: Token[] = [];
  blockParser.block.parse(withoutTags(text), blockParser, {}, tokens);
  return tokens.flatMap(({ type, map, markup }) => {
    const isCode = type === "fence" || type === "code_block";
    if (!map || !(isCode || ["paragraph_open", "heading_open", "tr_open", "html_block"].includes(type))) return [];
    const [start, end] = [lineStarts[map[0]] ?? text.length, lineStarts[map[1]] ?? text.length];
    return { isCode, isFenced: type === "fence" && text.slice(start, end).trimEnd().endsWith(markup), start, end };
  });
}

/** Finds the end of the code span that a run of backticks opens, in time linear in the block. */
function codeSpansOf(text: string, { start, end }: Block) {
  const closings = new Map<number, number>();
  const lastRuns = new Map<number, number>();
  for (const { 0: run, index } of text.slice(start, end).matchAll(/`+/g)) {
    const earlier = lastRuns.get(run.length);
    if (earlier !== undefined) closings.set(earlier, start + index + run.length);
    lastRuns.set(run.length, start + index);
  }
  return closings;
}

/** Only quote marks and indentation come before `at` on its line. */
const opensLine = (text: string, at: number) => /(?:^|\n)[ \t>]*$/.test(text.slice(Math.max(0, at - 80), at));

/** Finds where the next `closer` ends, and in which block. It must be asked from left to right. */
function closingsOf(text: string, closer: string, blocks: Block[]) {
  const ahead = [...blocks].reverse();
  let at = 0;
  return (from: number) => {
    if (at >= 0 && at < from) at = text.indexOf(closer, from);
    if (at < 0) return undefined;
    while ((ahead.at(-1)?.end ?? Infinity) <= at) ahead.pop();
    const block = ahead.at(-1);
    return { end: at + closer.length, block: block && block.start <= at ? block : undefined };
  };
}

/** The places of each `%%` in a block that has an even number of them after it, and so would be left over. */
function oddMarksOf(text: string, { start, end }: Block): Set<number> {
  const places = [...text.slice(start, end).matchAll(/%%/g)].map(({ index }) => start + index);
  return new Set(places.filter((_, nth) => (places.length - nth) % 2 === 1));
}

/** The start and end of each comment outside code. */
function* findComments(text: string): Generator<[number, number]> {
  const marks = /\\[\s\S]|`+|<!--|%%/g;
  const blocks = leafBlocks(text);
  const closings = { "<!--": closingsOf(text, "-->", blocks), "%%": closingsOf(text, "%%", blocks) };
  blocks.reverse();
  let codeSpans: Map<number, number> | undefined;
  let oddMarks: Set<number> | undefined;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index } = match;
    while ((blocks.at(-1)?.end ?? Infinity) <= index) {
      blocks.pop();
      codeSpans = oddMarks = undefined;
    }
    const block = blocks.at(-1);
    const within = block && block.start <= index ? block : undefined;
    if (within?.isCode) marks.lastIndex = within.end;
    else if (mark === "<!--" || mark === "%%") {
      // `<!-->` is a whole comment.
      const closing = closings[mark](index + 2);
      // A mark that prose only mentions must not hide the paragraphs up to an example of it.
      if ((!closing || closing.block?.isFenced) && !opensLine(text, index)) continue;
      // "100%%" is a slip, and must not pair up with the start of a real comment.
      if (mark === "%%" && /\d/.test(text.charAt(index - 1)) && within) {
        oddMarks ??= oddMarksOf(text, within);
        if (oddMarks.has(index)) continue;
      }
      // Nor may any stray one in a line pair up with a comment that is whole in a later block.
      const later = mark === "%%" && closing?.block !== within && !opensLine(text, index) && closing?.block;
      if (later && !oddMarksOf(text, later).has(closing.end - 2)) continue;
      marks.lastIndex = closing?.end ?? text.length;
      yield [index, marks.lastIndex];
    } else if (within && mark.startsWith("`")) {
      codeSpans ??= codeSpansOf(text, within);
      marks.lastIndex = codeSpans.get(index) ?? marks.lastIndex;
    }
  }
}

/**
 * Takes out `<!-- HTML -->` and `%% Obsidian %%` comments, but not from code. A comment may span paragraphs, and one
 * that opens a line and is never closed runs to the end, as it does on GitHub. The text has line feeds only.
 */
export function withoutComments(text: string): string {
  if (!/<!--|%%/.test(text)) return text;
  const spaces = /[ \t]*/y;
  let [kept, reached] = ["", 0];
  for (const [start, end] of findComments(text)) {
    kept += text.slice(reached, start);
    // What follows a comment at the start of a line must not turn into indented code.
    spaces.lastIndex = end;
    reached = opensLine(text, start) && spaces.test(text) ? spaces.lastIndex : end;
  }
  return kept + text.slice(reached);
}
