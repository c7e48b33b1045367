import { syntaxTree } from "@codemirror/language";
import type { Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { commentMarks } from "@/lib/editor/markup/comments";
import { definitions } from "@/lib/editor/markup/definitions";
import { frontMatterEnd, type Span } from "@/lib/editor/markup/syntax";
import { Canvas } from "./canvas";
import { codeHighlight } from "./code-highlight";
import { followLinks } from "./follow-link";
import { drawPrefix } from "./line-prefix";
import { linkReader } from "./link-reader";
import { drawFrontMatter, formatted, plain } from "./marks";
import { plainSource } from "./plain-source";
import { pointerSelection } from "./pointer-selection";
import { revealed } from "./revealed";
import { clicksInGrid } from "./table-grid";
import { theme } from "./theme";

function draw(view: EditorView, settledLinks: Set<string>): Canvas {
  const { state, viewport } = view;
  const canvas = new Canvas(state, viewport, view.plugin(revealed)?.span, settledLinks);
  const isPlain = state.field(plainSource);
  const textStart = frontMatterEnd(state.doc) + 1;
  let drawnTo = -1;
  for (const { from, to } of view.visibleRanges) {
    syntaxTree(state).iterate({
      from,
      to,
      enter(node) {
        if (node.from >= textStart && node.from > drawnTo)
          (isPlain ? plain : formatted)[node.name]?.(canvas, node.node);
        return node.name !== "Image";
      },
    });
    drawnTo = to;
  }
  if (isPlain) return canvas;
  if (textStart > 0) drawFrontMatter(canvas, { from: 0, to: textStart - 1 });
  for (const line of canvas.linesOf({ from: textStart, to: viewport.to })) drawPrefix(canvas, line);
  return canvas;
}

/** All that the decorations depend on, but for the viewport. */
function inputsOf(view: EditorView): unknown[] {
  const { state, compositionStarted } = view;
  const settings = [state.field(plainSource), state.field(linkReader), state.readOnly];
  return [state.doc, syntaxTree(state), view.plugin(revealed)?.span, compositionStarted, ...settings];
}

/** The new decorations, but for those of `line`, which stay as they were. */
function keeping(line: Span | undefined, before: DecorationSet, fresh: Range<Decoration>[]): DecorationSet {
  if (!line) return Decoration.set(fresh, true);
  const isOnLine = (from: number, to: number) => from <= line.to && to >= line.from;
  return before.update({ filter: isOnLine, add: fresh.filter(({ from, to }) => !isOnLine(from, to)), sort: true });
}

const decorator = ViewPlugin.fromClass(
  class {
    inner = Decoration.none;
    outer = Decoration.none;
    private inputs: unknown[] = [];
    private readonly settledLinks = new Set<string>();

    constructor(view: EditorView) {
      this.redraw(view);
    }

    update({ view, changes, transactions, viewportChanged, focusChanged }: ViewUpdate) {
      if (transactions.length === 0 && !viewportChanged && !focusChanged) return;
      // Completion follows every key with a transaction that changes none of them, just when the next key is due.
      if (!viewportChanged && inputsOf(view).every((input, nth) => input === this.inputs[nth])) return;
      // To redraw the text that an input method is composing would end the composition.
      const composed = view.compositionStarted ? view.state.doc.lineAt(view.state.selection.main.head) : undefined;
      if (composed) [this.inner, this.outer] = [this.inner.map(changes), this.outer.map(changes)];
      this.redraw(view, composed);
    }

    private redraw(view: EditorView, kept?: Span) {
      this.inputs = inputsOf(view);
      const { inner, outer } = draw(view, this.settledLinks);
      this.inner = keeping(kept, this.inner, inner);
      this.outer = keeping(kept, this.outer, outer);
    }
  },
  {
    decorations: ({ inner }) => inner,
    provide: (plugin) => EditorView.outerDecorations.of((view) => view.plugin(plugin)?.outer ?? Decoration.none),
    eventObservers: {
      // Its last change comes before it ends, so nothing else would redraw the line.
      compositionend: (_, view) => void setTimeout(() => view.dispatch({}), 60),
    },
  },
);

/** Shows the text formatted, and its marks where the cursor is. It only decorates, and only what is in view. */
export const livePreview = [
  plainSource,
  definitions,
  commentMarks,
  linkReader,
  revealed,
  decorator,
  codeHighlight,
  pointerSelection((view) => view.plugin(decorator)?.inner ?? Decoration.none),
  clicksInGrid,
  followLinks,
  EditorView.editorAttributes.compute([plainSource], (state) => ({
    class: state.field(plainSource) ? "cm-plain" : "",
  })),
  theme,
];
