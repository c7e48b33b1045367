import { syntaxTree } from "@codemirror/language";
import { EditorSelection, type EditorState, type SelectionRange } from "@codemirror/state";
import { type DecorationSet, EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { nodeAt, type Span } from "@/lib/editor/markup/syntax";

/** The stretch of hidden text that `position` is in or beside. It is empty if there is none. */
function hiddenAround({ doc }: EditorState, marks: DecorationSet, position: number): Span {
  const line = doc.lineAt(position);
  let run = { from: line.from, to: line.from };
  for (const mark = marks.iter(line.from); mark.value && mark.from < line.to; mark.next()) {
    const { from, to } = mark;
    if (mark.value.spec.class !== "cm-hidden") continue;
    if (from <= run.to) run.to = Math.max(to, run.to);
    else if (from <= position) run = { from, to };
  }
  return run.to < position ? { from: position, to: position } : run;
}

/** Takes in the other mark of each pair that has one mark in `span` and the other hidden beside it. */
function withPairs(state: EditorState, span: Span, reach: Span): Span {
  let { from, to } = span;
  const tree = syntaxTree(state);
  for (let node: SyntaxNode | null = tree.resolveInner(span.to, 0); node && node.to <= reach.to; node = node.parent) {
    if (node.from >= from && node.from < to && !node.type.is("Block")) to = node.to;
  }
  for (
    let node: SyntaxNode | null = tree.resolveInner(span.from, 0);
    node && node.from >= reach.from;
    node = node.parent
  ) {
    if (node.to <= to && !node.type.is("Block")) from = node.from;
  }
  return { from, to };
}

function outOfHidden(state: EditorState, marks: DecorationSet, range: SelectionRange): SelectionRange {
  const [start, end] = [hiddenAround(state, marks, range.from), hiddenAround(state, marks, range.to)];
  if (range.empty) {
    const staysBefore = end.from === range.head && end.to < state.doc.lineAt(end.to).to;
    return staysBefore || end.to === range.head ? range : EditorSelection.cursor(end.to);
  }
  const whole = {
    from: range.from < start.to ? start.from : range.from,
    to: range.to > end.from ? end.to : range.to,
  };
  const { from, to } = withPairs(state, whole, { from: start.from, to: end.to });
  return range.head < range.anchor ? EditorSelection.range(to, from) : EditorSelection.range(from, to);
}

/**
 * Hidden text has no width, so the pointer lands anywhere in it: inside the link that ends a line, or a picture's address.
 * The next key would break those.
 */
export const pointerSelection = (marksOf: (view: EditorView) => DecorationSet) =>
  EditorView.updateListener.of(({ view, state, transactions }) => {
    if (!transactions.some((transaction) => transaction.isUserEvent("select.pointer"))) return;
    // What is hidden at the end of a cell is its padding and its bar, and typing belongs before those.
    if (nodeAt(state, state.selection.main.head, /^Table$/, -1)) return;
    const range = outOfHidden(state, marksOf(view), state.selection.main);
    if (!range.eq(state.selection.main)) view.dispatch({ selection: range });
  });
