import MarkdownIt, { type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";

/** With HTML on, so that a fence or a blank line inside `<!-- -->` starts no block of its own. */
const blockParser = new MarkdownIt({ html: true }).use(footnotes);

interface Block {
  isCode: boolean;
  start: number;
  end: number;
}

/** The blocks that hold text or code, in order. */
function leafBlocks(text: string): Block[] {
  const lineStarts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  const tokens: Token[] = [];
  blockParser.block.parse(text, blockParser, {}, tokens);
  return tokens.flatMap(({ type, map }) => {
    const isCode = type === "fence" || type === "code_block";
    if (!map || !(isCode || ["paragraph_open", "heading_open", "tr_open", "html_block"].includes(type))) return [];
    return { isCode, start: lineStarts[map[0]] ?? text.length, end: lineStarts[map[1]] ?? text.length };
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

const closers: Record<string, string> = { "<!--": "-->", "%%": "%%" };

/** Only quote marks and indentation come before `at` on its line. */
const opensLine = (text: string, at: number) => /(?:^|\n)[ \t>]*$/.test(text.slice(Math.max(0, at - 80), at));

/** The start and end of each comment outside code. */
function* findComments(text: string): Generator<[number, number]> {
  const marks = /\\[\s\S]|`+|<!--|%%/g;
  const unclosed = new Set<string>();
  const blocks = leafBlocks(text).reverse();
  let codeSpans: Map<number, number> | undefined;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index } = match;
    while ((blocks.at(-1)?.end ?? Infinity) <= index) {
      blocks.pop();
      codeSpans = undefined;
    }
    const block = blocks.at(-1);
    const within = block && block.start <= index ? block : undefined;
    const closer = closers[mark];
    if (within?.isCode) marks.lastIndex = within.end;
    else if (closer) {
      // `<!-->` is a whole comment.
      const closedAt = unclosed.has(mark) ? -1 : text.indexOf(closer, index + 2);
      if (closedAt < 0) unclosed.add(mark);
      const end = closedAt < 0 ? text.length : closedAt + closer.length;
      // "100%%" is a slip, and must not hide the paragraphs up to the next one.
      const isSlip = mark === "%%" && /\d/.test(text.charAt(index - 1)) && end > (within?.end ?? index);
      if (isSlip || (closedAt < 0 && !opensLine(text, index))) continue;
      yield [index, end];
      marks.lastIndex = end;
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
