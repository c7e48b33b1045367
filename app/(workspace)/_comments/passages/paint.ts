export interface Painted {
  range: Range;
  isActive: boolean;
}

/** The boxes of the range's text, without those of the blocks around it, and as far as a wide block shows them. */
export function boxesOf(range: Range): DOMRect[] {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  const boxes: DOMRect[] = [];
  walker.currentNode = range.startContainer;
  for (let node: Node | null = walker.currentNode; node; node = walker.nextNode()) {
    if (range.comparePoint(node, 0) > 0) break;
    if (!(node instanceof Text) || !range.intersectsNode(node)) continue;
    const piece = new Range();
    piece.setStart(node, node === range.startContainer ? range.startOffset : 0);
    piece.setEnd(node, node === range.endContainer ? range.endOffset : node.length);
    const frame = node.parentElement?.closest("pre, .table")?.getBoundingClientRect();
    for (const { left, right, top, height } of piece.getClientRects()) {
      const [from, to] = [Math.max(left, frame?.left ?? left), Math.min(right, frame?.right ?? right)];
      if (to > from) boxes.push(new DOMRect(from, top, to - from, height));
    }
  }
  return boxes;
}

/** Either way leaves the text's elements to React. A browser that lacks highlights gets boxes over it, in `overlay`. */
export function paint(passages: Painted[], overlay: HTMLElement) {
  if (CSS.highlights) {
    const rangesOf = (active: boolean) => passages.flatMap(({ range, isActive }) => (isActive === active ? range : []));
    CSS.highlights.set("commented", new Highlight(...rangesOf(false)));
    CSS.highlights.set("commented-active", new Highlight(...rangesOf(true)));
    return;
  }
  const origin = overlay.getBoundingClientRect();
  const boxes = passages.flatMap(({ range, isActive }) =>
    boxesOf(range).map(({ left, top, width, height }) => {
      const box = document.createElement("div");
      box.className = `commented absolute mix-blend-multiply dark:mix-blend-screen ${isActive ? "commented-active" : ""}`;
      box.style.cssText = `left:${left - origin.left}px;top:${top - origin.top}px;width:${width}px;height:${height}px`;
      return box;
    }),
  );
  overlay.replaceChildren(...boxes);
}
