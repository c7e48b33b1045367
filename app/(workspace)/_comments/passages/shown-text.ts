import { lastAtMost, type Range as Offsets } from "@/lib/markdown/offsets";
import type { SourceMap } from "@/lib/markdown/source-map/source-map";
import { ShownBlock } from "./shown-block";

/** A block at the top level, with what follows it that names no place of its own, such as the rest of a long list. */
interface Part {
  from: number;
  element: Element;
  nodes: Node[];
  block?: ShownBlock;
}

/** The way between the reading view's elements and offsets in its source. It holds until the elements change. */
export class ShownText {
  private readonly parts: Part[] = [];
  private readonly starts: number[];
  private readonly footnotes?: Part;

  constructor(
    article: Element,
    private readonly sourceMap: () => SourceMap,
  ) {
    // A long text is drawn in sections, which may be a moment behind their source.
    const root = article.querySelector(".markdown:not([aria-busy])");
    const isSection = (node: Node) => node instanceof Element && node.matches(".section");
    const nodes = [...(root?.childNodes ?? [])].flatMap((node) => (isSection(node) ? [...node.childNodes] : node));
    for (const node of nodes) {
      const last = this.parts.at(-1);
      const element = node instanceof HTMLElement ? node : undefined;
      const from = Number(element?.dataset.from);
      if (element?.matches(".footnotes")) {
        this.footnotes ??= { from: 0, element, nodes: [] };
        this.footnotes.nodes.push(node);
      } else if (element && from > (last?.from ?? -1)) this.parts.push({ from, element, nodes: [node] });
      else last?.nodes.push(node);
    }
    this.starts = this.parts.map(({ from }) => from);
  }

  get isThere() {
    return this.parts.length > 0;
  }

  /** The source of the blocks between two heights in the window, and whether the footnotes are there too. */
  between(top: number, bottom: number): { range: Offsets; hasFootnotes: boolean } {
    const [first, end] = [this.countAbove(top) - 1, this.countAbove(bottom)];
    const range: Offsets = [first > 0 ? (this.starts[first] as number) : 0, this.starts[end] ?? Infinity];
    return { range, hasFootnotes: !!this.footnotes && topOf(this.footnotes.element) < bottom };
  }

  /** The block in which an offset lies, for a passage that shows nothing, such as a link's address. */
  elementAt(offset: number): Element | undefined {
    return this.parts[Math.max(0, lastAtMost(this.starts, offset))]?.element;
  }

  /** What is shown of a part of the source. The blocks between its ends are not read. */
  rangeOf(offsets: Offsets): Range | undefined {
    const [first, last] = [Math.max(0, lastAtMost(this.starts, offsets[0])), lastAtMost(this.starts, offsets[1] - 1)];
    const parts = this.parts.slice(first, last + 1);
    const shownIn = (part: Part) => this.blockOf(part).rangeOf(offsets);
    const range = firstOf(parts, shownIn);
    const end = range && parts.length > 1 && firstOf(parts.reverse(), shownIn);
    if (end) range.setEnd(end.endContainer, end.endOffset);
    return range ?? this.inFootnotes(offsets);
  }

  inFootnotes(offsets: Offsets) {
    return this.footnotes && this.blockOf(this.footnotes).rangeOf(offsets);
  }

  /** The source of a selection, from its first character to its last. Footnotes count only by themselves. */
  offsetsOf(selection: Range): Offsets | undefined {
    const parts = this.parts.filter(({ nodes }) => nodes.some((node) => selection.intersectsNode(node)));
    const selectedIn = (part: Part) => {
      const glyphs = this.blockOf(part).selectedIn(selection);
      return glyphs.length > 0 ? glyphs : undefined;
    };
    const ends = [firstOf(parts, selectedIn), firstOf(parts.reverse(), selectedIn)].flatMap((glyphs) => glyphs ?? []);
    const glyphs = ends.length > 0 ? ends : this.footnotes && selectedIn(this.footnotes);
    return glyphs?.reduce<Offsets>(
      ([start, end], { from, to }) => [Math.min(start, from), Math.max(end, to)],
      [Infinity, 0],
    );
  }

  private blockOf(part: Part) {
    if (!part.block) {
      const map = this.sourceMap();
      const end = this.starts[lastAtMost(this.starts, part.from) + 1] ?? Infinity;
      part.block = new ShownBlock(part.nodes, part === this.footnotes ? map.footnotes() : map.between(part.from, end));
    }
    return part.block;
  }

  private countAbove(height: number) {
    let [low, high] = [0, this.parts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (topOf((this.parts[middle] as Part).element) < height) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const topOf = (element: Element) => element.getBoundingClientRect().top;

function firstOf<Found>(parts: Part[], find: (part: Part) => Found | undefined) {
  for (const part of parts) {
    const found = find(part);
    if (found) return found;
  }
  return undefined;
}
