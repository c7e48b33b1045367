import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState, Line, Text } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { findFrontMatter } from "@/lib/markdown/front-matter";

export interface Span {
  from: number;
  to: number;
}

const longestFrontMatter = 10_000;
const parseMilliseconds = 200;
/** A command also changes what follows the cursor, such as the rest of a list or a table. */
const parsedBeyond = 20_000;

/** Where the closing line of the front matter ends, or -1. The parser takes the block for a rule and a heading. */
export function frontMatterEnd(doc: Text): number {
  const block = findFrontMatter(doc.sliceString(0, longestFrontMatter));
  return block ? doc.lineAt(block.end).to : -1;
}

/** A long text is parsed in the background, which a command cannot wait for. */
export const treeUpTo = (state: EditorState, position: number) =>
  ensureSyntaxTree(state, Math.min(position + parsedBeyond, state.doc.length), parseMilliseconds) ?? syntaxTree(state);

/** For CodeMirror's own commands, which read only the state's tree. That ends early in a long text or on a busy machine. */
export const parsedUpTo = (state: EditorState, position: number) =>
  treeUpTo(state, position) === syntaxTree(state) ? state : state.update().state;

export function closest(start: SyntaxNode | null, name: RegExp): SyntaxNode | undefined {
  for (let node = start; node; node = node.parent) if (name.test(node.name)) return node;
  return undefined;
}

export const nodeAt = (state: EditorState, position: number, name: RegExp, side: -1 | 0 | 1 = 0) =>
  closest(treeUpTo(state, position).resolveInner(position, side), name);

export const isInCodeBlock = (state: EditorState, position: number) =>
  position <= frontMatterEnd(state.doc) ||
  !!nodeAt(state, position, /^(?:FencedCode|CodeBlock)$/, -1) ||
  !!nodeAt(state, position, /^CodeBlock$/, 1);

/** Whether marks that are typed here would stay as they are. */
export const isLiteral = (state: EditorState, position: number) =>
  isInCodeBlock(state, position) ||
  !!nodeAt(state, position, /^(?:InlineCode|Math|URL|Autolink|WikiLink|HTMLTag|Comment(?:Block)?)$/);

const prefixPattern = /^((?:[ \t]*> ?)*)([ \t]*)(?:((?:[-*+]|\d{1,9}[.)])[ \t]+)(\[[ xX]\] )?)?(#{1,6}(?: +|$))?/;

/** The marks that open a line, in their order. */
export function prefixOf({ text }: Pick<Line, "text">) {
  const [{ length } = "", quote = "", indent = "", marker = "", task = "", heading = ""] =
    prefixPattern.exec(text) ?? [];
  return { quote, indent, marker, task, heading, length };
}

/** What keeps a further line in the same quotes and list item. */
export function continuationOf(line: Line): string {
  const { quote, indent, marker } = prefixOf(line);
  return quote + indent + marker.replace(/\S/g, " ");
}

/** A selection that ends at the start of a line leaves that line out. */
export function linesIn(doc: Text, { from, to }: Span): Line[] {
  const first = doc.lineAt(from).number;
  const last = doc.lineAt(to > from && doc.lineAt(to).from === to ? to - 1 : to).number;
  return Array.from({ length: last - first + 1 }, (_, nth) => doc.line(first + nth));
}
