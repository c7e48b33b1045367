import MarkdownIt, { type StateBlock, type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";
import { everyLook, spendOnLine, TooMuchWork } from "./syntax/work";

/** A block of Markdown and the lines that it covers, which may end in blank ones. `to` is exclusive. */
export interface Block {
  /** The name of markdown-it's token, without `_open`. */
  type: string;
  from: number;
  to: number;
  token: Token;
  children: Block[];
}

const WITHOUT_BLOCKS = /^(?:inline|t[dhr]_|thead|tbody)/;

function blockParser() {
  const markdown = new MarkdownIt({ html: true, maxNesting: 64 }).use(footnotes);
  const unused = new MarkdownIt.Token("", "", 0);
  // Rows are lines, and what is inside a line is not asked for. Their tokens would be most of the time and memory.
  markdown.block.State = class extends MarkdownIt.StateBlock {
    override push(...token: Parameters<StateBlock["push"]>) {
      return WITHOUT_BLOCKS.test(token[0]) ? unused : super.push(...token);
    }
  };
  const countWork = (state: StateBlock, line: number, _end: number, looking: boolean) => {
    spendOnLine(state, line);
    if (!looking) (state.env.starts as number[])[state.tokens.length] = line;
    return false;
  };
  markdown.block.ruler.before("table", "work", countWork, everyLook);
  return markdown;
}

let parser: ReturnType<typeof blockParser> | undefined;

/** The blocks of a text whose lines end in line feeds. Gives nothing if reading them takes more than `steps`. */
export function parseBlocks(text: string, steps: number): Block[] | undefined {
  parser ??= blockParser();
  const tokens: Token[] = [];
  const starts: number[] = [];
  try {
    parser.block.parse(text, parser, { work: { left: steps }, starts }, tokens);
  } catch (error) {
    if (error instanceof TooMuchWork) return undefined;
    throw error;
  }
  const blocks: Block[] = [];
  const open: Block[] = [];
  tokens.forEach((token, index) => {
    if (token.nesting < 0) {
      const closed = open.pop() as Block;
      closed.to = Math.max(closed.to, closed.children.at(-1)?.to ?? 0);
      return;
    }
    // A footnote's token does not say where it stands.
    const start = starts[index] ?? 0;
    const [from, to] = token.map ?? [start, start + 1];
    const block = { type: token.nesting ? token.type.slice(0, -5) : token.type, from, to, token, children: [] };
    (open.at(-1)?.children ?? blocks).push(block);
    if (token.nesting) open.push(block);
  });
  return blocks;
}
