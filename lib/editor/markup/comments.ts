import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { lineMatches } from "./line-matches";
import { closest, prefixOf, type Span } from "./syntax";

export const commentMarks = lineMatches(/(?<!\\)(?:<!--|%%)|-->/g, ([mark]) => ({ mark }));

/** As far as the text has been parsed. Drawing cannot wait for more. */
export const isInCode = (state: EditorState, position: number) =>
  !!closest(syntaxTree(state).resolveInner(position, 1), /^(?:FencedCode|CodeBlock|InlineCode)$/);

function findComments(state: EditorState): Span[] {
  const comments: Span[] = [];
  let open: { at: number; closer: string } | undefined;
  for (const { at, mark } of state.field(commentMarks)) {
    if (open?.closer === mark) {
      comments.push({ from: open.at, to: at });
      open = undefined;
    } else if (!open && mark !== "-->" && !isInCode(state, at)) {
      // "100%%" is a slip.
      const isSlip = mark === "%%" && /\d/.test(state.sliceDoc(Math.max(0, at - 1), at));
      if (!isSlip) open = { at, closer: mark === "%%" ? mark : "-->" };
    }
  }
  if (!open) return comments;
  const line = state.doc.lineAt(open.at);
  return open.at - line.from > prefixOf(line).length
    ? comments
    : [...comments, { from: open.at, to: state.doc.length }];
}

const known = new WeakMap<EditorState, Span[]>();

/** The parser knows neither `%%` comments, nor those inside HTML or across paragraphs. The renderer hides them all. */
export function isInComment(state: EditorState, position: number) {
  if (!known.has(state)) known.set(state, findComments(state));
  return !!known.get(state)?.some(({ from, to }) => from < position && position < to);
}
