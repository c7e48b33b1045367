import type { EditorState } from "@codemirror/state";
import { isInCodeBlock, linesIn, nodeAt, prefixOf, type Span } from "./syntax";
import { cellsIn } from "./table-layout";

export function trimmed(state: EditorState, { from, to }: Span): Span {
  const text = state.sliceDoc(from, to);
  return { from: to - text.trimStart().length, to: from + text.trimEnd().length };
}

/** The parts of a range that inline marks can go around: each line's or cell's text, without its marks and spaces. */
export function inlineSpans(state: EditorState, range: Span): Span[] {
  return linesIn(state.doc, range)
    .flatMap((line): Span[] => {
      const from = line.from + prefixOf(line).length;
      if (isInCodeBlock(state, line.to) || /^[\s>|:=*_-]*$/.test(line.text)) return [];
      if (nodeAt(state, from, /^Table$/, 1)) return cellsIn(state.sliceDoc(from, line.to), from);
      // A backslash at the end breaks the line, and would escape a closing mark.
      return [{ from, to: line.to - (/(?<!\\)\\$/.test(line.text) ? 1 : 0) }];
    })
    .map(({ from, to }) => ({ from: Math.max(from, range.from), to: Math.min(to, range.to) }))
    .filter(({ from, to }) => from < to)
    .map((span) => trimmed(state, span))
    .filter(({ from, to }) => from < to);
}

const whole = /^(?:InlineCode|Math|WikiLink|Autolink|URL|Image|HTMLTag|Escape|Entity)$/;
const paired = /^(?:Emphasis|StrongEmphasis|Strikethrough|Highlight|Link)$/;

/** Grows a span until it cuts no other markup in two. */
export function widened(state: EditorState, span: Span): Span {
  let { from, to } = span;
  for (const edge of [span.from, span.to]) {
    for (let node = nodeAt(state, edge, /./) ?? null; node; node = node.parent) {
      const [open, close] = node.getChildren(node.firstChild?.name ?? "");
      const cuts = paired.test(node.name)
        ? !open || !close || from < open.to || to > close.from
        : whole.test(node.name);
      if (cuts) [from, to] = [Math.min(from, node.from), Math.max(to, node.to)];
    }
  }
  return { from, to };
}
