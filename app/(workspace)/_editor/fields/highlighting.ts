import { HighlightStyle, syntaxTree } from "@codemirror/language";
import { Prec, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { Tree } from "@lezer/common";
import { highlightTree, tags } from "@lezer/highlight";
import type { Span } from "@/lib/editor/markup/syntax";

const style = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: tags.monospace, fontFamily: "var(--font-mono)", fontSize: "0.9em" },
  { tag: [tags.processingInstruction, tags.contentSeparator, tags.comment], color: "var(--color-muted)" },
]);

function blocksIn(tree: Tree, { from, to }: Span): Tree {
  const [blocks, starts]: [Tree[], number[]] = [[], []];
  for (let block = tree.topNode.childAfter(from); block && block.from < to; block = block.nextSibling) {
    blocks.push(block.toTree());
    starts.push(block.from);
  }
  return new Tree(tree.type, blocks, starts, tree.length);
}

function highlight({ state, visibleRanges }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const add = (from: number, to: number, name: string) => marks.add(from, to, Decoration.mark({ class: name }));
  for (const range of visibleRanges)
    highlightTree(blocksIn(syntaxTree(state), range), style, add, range.from, range.to);
  return marks.finish();
}

const highlighter = ViewPlugin.define(
  (view) => ({
    marks: highlight(view),
    update({ viewportChanged, state, startState }: ViewUpdate) {
      if (viewportChanged || syntaxTree(state) !== syntaxTree(startState)) this.marks = highlight(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** In place of CodeMirror's `syntaxHighlighting`, which steps through every block above the view on every key. */
export const highlighting = [Prec.high(highlighter), style.module ? EditorView.styleModule.of(style.module) : []];
