import { Compartment, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type ViewUpdate } from "@codemirror/view";
import { insertedLength, Passages } from "@/lib/editor/comments/passages";
import { innermost } from "./innermost";
import type { Surface, SurfaceListener } from "./surface";

const setHighlights = StateEffect.define<DecorationSet>();

const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setHighlights))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const looks = {
  plain: Decoration.mark({ class: "commented" }),
  active: Decoration.mark({ class: "commented commented-active" }),
};

const compartment = new Compartment();
const settleMilliseconds = 150;

/** A key press only shifts the passages. All else waits until something has moved, or been pasted or undone. */
export class EditorSurface implements Surface {
  readonly passages: Passages;
  readonly root: HTMLElement;

  constructor(
    private readonly view: EditorView,
    private readonly scroller: HTMLElement,
  ) {
    this.passages = new Passages(view.state.doc);
    this.root = view.contentDOM;
  }

  start(listener: SurfaceListener) {
    const { view, passages } = this;
    passages.replace(view.state.doc);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let mayBeBack = false;
    let height = view.contentHeight;
    const settle = () => {
      if (mayBeBack) passages.recover();
      [timer, mayBeBack] = [undefined, false];
      listener.placed();
    };
    const onUpdate = ({ transactions, docChanged, viewportMoved }: ViewUpdate) => {
      for (const step of docChanged ? transactions : []) {
        const hasLost = passages.edit(step.changes, step.newDoc);
        const isTyping = insertedLength(step.changes) <= 1 && !step.isUserEvent("undo") && !step.isUserEvent("redo");
        mayBeBack ||= !isTyping && passages.canRecover;
        if (hasLost || mayBeBack) timer ??= setTimeout(settle, settleMilliseconds);
      }
      if (viewportMoved || view.contentHeight !== height) listener.moved();
      height = view.contentHeight;
    };
    const click = ({ target }: MouseEvent) => {
      if (!view.state.selection.main.empty) return;
      listener.clicked((target as Element).closest(".commented") ? this.passageAtCaret() : undefined);
    };
    const extension = [highlights, EditorView.updateListener.of(onUpdate), EditorView.domEventObservers({ click })];
    const isFirst = !compartment.get(view.state);
    view.dispatch({
      effects: isFirst ? StateEffect.appendConfig.of(compartment.of(extension)) : compartment.reconfigure(extension),
    });
    return () => {
      clearTimeout(timer);
      view.dispatch({ effects: compartment.reconfigure([]) });
    };
  }

  draw(active?: string) {
    const { view } = this;
    const near = this.passages.ranges(view.viewport.from, view.viewport.to);
    const marks = [...near].map(([key, range]) => looks[key === active ? "active" : "plain"].range(...range));
    view.dispatch({ effects: setHighlights.of(Decoration.set(marks, true)) });
    const topAt = (from: number) => view.coordsAtPos(from)?.top ?? view.documentTop + view.lineBlockAt(from).top;
    return new Map([...near].map(([key, [from]]) => [key, topAt(from)]));
  }

  reveal(key: string) {
    const from = this.passages.ranges().get(key)?.[0];
    if (from === undefined) return true;
    const line = this.view.coordsAtPos(from);
    const pane = this.scroller.getBoundingClientRect();
    const isInView = line && line.top >= pane.top && line.bottom <= pane.bottom;
    const yMargin = pane.height / 4;
    if (!isInView) this.view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start", yMargin }) });
    return true;
  }

  selection() {
    const { doc, selection } = this.view.state;
    const words = doc.sliceString(selection.main.from, selection.main.to);
    const from = selection.main.from + words.length - words.trimStart().length;
    return words.trim() ? { text: doc, range: [from, from + words.trim().length] as [number, number] } : undefined;
  }

  passageAtCaret() {
    const { head } = this.view.state.selection.main;
    return innermost(this.passages.ranges(head, head));
  }

  deselect() {
    this.view.dispatch({ selection: { anchor: this.view.state.selection.main.to } });
  }

  focus() {
    this.view.focus();
  }
}
