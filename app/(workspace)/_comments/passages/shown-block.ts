import type { Range as Offsets } from "@/lib/markdown/offsets";
import { align } from "@/lib/markdown/source-map/align";
import { type Glyph, objectMark } from "@/lib/markdown/source-map/glyphs";

/** What the renderer adds to the author's words. */
const added = "style, .said, .note-reference, .note-back, .notice";
const objects = ".math, .diagram, img, .missing";

/** A unit of a text node, or an object as a whole. */
interface Point {
  node: Node;
  offset: number;
}

/** A block of the reading view, with the source of each character that it shows. */
export class ShownBlock {
  private readonly points: Point[] = [];
  private readonly sources: (Glyph | undefined)[];

  constructor(nodes: Node[], glyphs: Glyph[]) {
    let shown = "";
    const visit = (node: Node) => {
      if (node instanceof Text) {
        for (const { index, 0: unit } of node.data.matchAll(/\S/g)) {
          this.points.push({ node, offset: index });
          shown += unit;
        }
      } else if (node instanceof Element && node.matches(objects)) {
        this.points.push({ node, offset: 0 });
        shown += objectMark;
      } else if (node instanceof Element && !node.matches(added)) node.childNodes.forEach(visit);
    };
    nodes.forEach(visit);
    this.sources = align(shown, glyphs);
  }

  /** What is shown of a part of the source, if anything is. */
  rangeOf([from, to]: Offsets): Range | undefined {
    const isInside = (glyph?: Glyph) => !!glyph && glyph.to > from && glyph.from < to;
    const first = this.points[this.sources.findIndex(isInside)];
    const last = this.points[this.sources.findLastIndex(isInside)];
    if (!first || !last) return undefined;
    const range = new Range();
    if (first.node instanceof Text) range.setStart(first.node, first.offset);
    else range.setStartBefore(first.node);
    if (last.node instanceof Text) range.setEnd(last.node, last.offset + 1);
    else range.setEndAfter(last.node);
    return range;
  }

  /** The source of each character that is selected here. */
  selectedIn(selection: Range): Glyph[] {
    const isSelected = ({ node, offset }: Point) =>
      node instanceof Text
        ? selection.isPointInRange(node, offset) && selection.isPointInRange(node, offset + 1)
        : selection.intersectsNode(node);
    return this.points.flatMap((point, nth) => (isSelected(point) && this.sources[nth]) || []);
  }
}
