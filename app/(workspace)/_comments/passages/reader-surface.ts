import { focusOn, unfold } from "@/app/_ui/markdown/jump";
import { Passages } from "@/lib/editor/comments/passages";
import { followAll, type Sighting, StoredBody } from "@/lib/editor/comments/sightings";
import type { Range as Offsets } from "@/lib/markdown/offsets";
import { SourceMap } from "@/lib/markdown/source-map/source-map";
import { innermost } from "./innermost";
import { boxesOf, paint } from "./paint";
import { ShownText } from "./shown-text";
import type { Surface, SurfaceListener } from "./surface";

/** Only the blocks near the screen, or at the ends of a selection, are matched with their source. */
export class ReaderSurface implements Surface {
  readonly passages = new Passages("");
  private source = "";
  private body = new StoredBody("");
  private sourceMap?: SourceMap;
  private shownText?: ShownText;
  private drawn: { key: string; offsets: Offsets; range: Range }[] = [];
  private selected?: Sighting;
  private listener?: SurfaceListener;
  private readonly overlay = document.createElement("div");

  constructor(
    readonly root: HTMLElement,
    private readonly scroller: HTMLElement,
  ) {
    this.overlay.className = "pointer-events-none absolute top-0 left-0 print:hidden";
  }

  setSource(source: string) {
    if (source === this.source) return;
    [this.source, this.body] = [source, new StoredBody(source)];
    this.sourceMap = this.shownText = undefined;
    this.passages.replace(this.body.text);
    this.listener?.placed();
  }

  start(listener: SurfaceListener) {
    const { root, overlay } = this;
    this.listener = listener;
    this.shownText = undefined;
    this.scroller.append(overlay);
    const changing = new MutationObserver(() => {
      this.shownText = undefined;
      this.keepSelection();
      listener.moved();
    });
    changing.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-busy"] });
    const resizing = new ResizeObserver(listener.moved);
    resizing.observe(root);
    const listening = new AbortController();
    // Code and tables scroll sideways by themselves.
    root.addEventListener("scroll", listener.moved, { capture: true, signal: listening.signal });
    root.addEventListener("click", (event) => this.onClick(event), listening);
    const noteSelection = () => {
      this.selected = this.selection();
    };
    document.addEventListener("selectionchange", noteSelection, listening);
    noteSelection();
    return () => {
      this.listener = undefined;
      for (const observer of [changing, resizing]) observer.disconnect();
      listening.abort();
      paint([], overlay);
      overlay.remove();
    };
  }

  draw(active?: string) {
    const { shown, body } = this;
    const { top, bottom, height } = this.scroller.getBoundingClientRect();
    const { range: near, hasFootnotes } = shown.between(top - height / 2, bottom + height);
    const tops = new Map<string, number>();
    this.drawn = [];
    const [from, to] = [body.toText(near[0]), body.toText(Math.min(near[1], this.source.length))];
    for (const [key, offsets] of hasFootnotes ? this.passages.ranges() : this.passages.ranges(from, to)) {
      const stored = this.stored(offsets);
      const isNear = offsets[1] >= from && offsets[0] <= to;
      const range = isNear ? shown.rangeOf(stored) : shown.inFootnotes(stored);
      if (range) this.drawn.push({ key, offsets, range });
      const box = range?.getClientRects()[0] ?? (isNear && shown.elementAt(stored[0])?.getBoundingClientRect());
      if (box) tops.set(key, box.top);
    }
    paint(
      this.drawn.map(({ key, range }) => ({ range, isActive: key === active })),
      this.overlay,
    );
    return tops;
  }

  reveal(key: string) {
    const { shown, scroller } = this;
    const offsets = this.passages.ranges().get(key);
    if (!offsets || !shown.isThere) return !offsets;
    const range = shown.rangeOf(this.stored(offsets));
    const holder = range?.startContainer.parentElement;
    unfold(holder ?? null);
    const box = range?.getClientRects()[0] ?? shown.elementAt(this.body.toStored(offsets[0]))?.getBoundingClientRect();
    if (!box) return true;
    const pane = scroller.getBoundingClientRect();
    if (box.top < pane.top || box.bottom > pane.bottom) scroller.scrollTop += box.top - pane.top - pane.height / 4;
    const wide = holder?.closest("pre, .table");
    const frame = wide?.getBoundingClientRect();
    if (wide && frame && (box.left < frame.left || box.right > frame.right)) wide.scrollLeft += box.left - frame.left;
    return true;
  }

  selection() {
    const selection = getSelection();
    const offsets = selection?.isCollapsed === false && this.shown.offsetsOf(selection.getRangeAt(0));
    return offsets ? this.body.sightingOf(offsets) : undefined;
  }

  passageAtCaret() {
    const { focusNode, focusOffset = 0 } = getSelection() ?? {};
    return this.passageWhere((range) => !!focusNode && range.isPointInRange(focusNode, focusOffset));
  }

  deselect() {
    getSelection()?.removeAllRanges();
  }

  focus() {
    focusOn(this.scroller);
  }

  private get shown() {
    this.shownText ??= new ShownText(this.root, () => {
      this.sourceMap ??= new SourceMap(this.source);
      return this.sourceMap;
    });
    return this.shownText;
  }

  /** A new text is drawn into the same elements, where the browser's selection would hold other words, or none. */
  private keepSelection() {
    const { selected, body } = this;
    if (!selected || selected.text === body.text || !this.shown.isThere) return;
    const [offsets] = followAll([selected], body.text);
    this.selected = offsets ? { text: body.text, range: offsets } : undefined;
    if (`${this.selection()?.range}` === `${offsets}`) return;
    const range = offsets && this.shown.rangeOf(this.stored(offsets));
    this.deselect();
    if (range) getSelection()?.addRange(range);
  }

  private stored([from, to]: Offsets): Offsets {
    return [this.body.toStored(from), this.body.toStored(to)];
  }

  private passageWhere(test: (range: Range) => boolean) {
    return innermost(this.drawn.filter(({ range }) => test(range)).map(({ key, offsets }) => [key, offsets]));
  }

  private onClick({ target, clientX: x, clientY: y }: MouseEvent) {
    if (!getSelection()?.isCollapsed || (target as Element).closest("a, button, input, summary")) return;
    const isHit = ({ left, right, top, bottom }: DOMRect) => x >= left && x <= right && y >= top - 4 && y <= bottom + 4;
    this.listener?.clicked(
      this.passageWhere((range) => range.intersectsNode(target as Node) && boxesOf(range).some(isHit)),
    );
  }
}
