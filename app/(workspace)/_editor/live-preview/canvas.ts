import type { EditorState, Line, Range } from "@codemirror/state";
import { Decoration, type WidgetType } from "@codemirror/view";
import { linesIn, type Span } from "@/lib/editor/markup/syntax";

const classMarks = new Map<string, Decoration>();

function markOf(name: string) {
  if (!classMarks.has(name)) classMarks.set(name, Decoration.mark({ class: name }));
  return classMarks.get(name) as Decoration;
}

/** Collects the decorations of what is in view. */
export class Canvas {
  readonly inner: Range<Decoration>[] = [];
  /** Boxes that lay a line out, which no other decoration may split. */
  readonly outer: Range<Decoration>[] = [];

  constructor(
    readonly state: EditorState,
    private readonly viewport: Span,
    private readonly revealed: Span | undefined,
    /** The Markdown of links that have been seen with the cursor outside them. */
    readonly settledLinks: Set<string>,
  ) {}

  isRevealed({ from, to }: Span) {
    return !!this.revealed && this.revealed.from <= to && this.revealed.to >= from;
  }

  textOf({ from, to }: Span) {
    return this.state.sliceDoc(from, to);
  }

  linesOf({ from, to }: Span): Line[] {
    const shown = { from: Math.max(from, this.viewport.from), to: Math.min(to, this.viewport.to) };
    return shown.from > shown.to ? [] : linesIn(this.state.doc, shown);
  }

  mark({ from, to }: Span, name: string) {
    if (from < to) this.inner.push(markOf(name).range(from, to));
  }

  /** Hidden text stays in the page, so screen readers, and scripts that read the field, get all that was typed. */
  hide(span: Span) {
    this.mark(span, "cm-hidden");
  }

  box({ from, to }: Span, name: string, style: string) {
    if (from < to) this.outer.push(Decoration.mark({ class: name, attributes: { style } }).range(from, to));
  }

  line({ from }: Line, name: string, attributes?: Record<string, string>) {
    this.inner.push(Decoration.line({ class: name, attributes }).range(from));
  }

  widget(at: number, widget: WidgetType) {
    this.inner.push(Decoration.widget({ widget, side: -1 }).range(at));
  }
}
