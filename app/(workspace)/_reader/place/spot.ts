/** A place in rendered text that can be found again after the text has changed, or the page was left. */
export interface Spot {
  /** Of a block, or -1 for the top of the page. */
  index: number;
  text: string;
  /** How far the block is below the top of the screen. */
  offset: number;
}

/** What a spot can name. Those in a folded section have no place on the screen. */
export const blocksIn = (article: Element) => [
  ...article.querySelectorAll(":is(h1, h2, h3, h4, h5, h6, p, li, pre, tr, dt, details):not(details:not([open]) *)"),
];

const textOf = (block: Element | undefined) => block?.textContent.slice(0, 120) ?? "";

export const offsetIn = (scroller: HTMLElement, target: Element | Range) =>
  target.getBoundingClientRect().top - scroller.getBoundingClientRect().top;

/** How many of `elements`, which go down the page, start above `offset`. */
export function countAbove(scroller: HTMLElement, elements: Element[], offset: number): number {
  let [low, high] = [0, elements.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (offsetIn(scroller, elements[middle] as Element) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function spotOf(scroller: HTMLElement, blocks: Element[]): Spot {
  const above = countAbove(scroller, blocks, 0);
  if (above === 0) return { index: -1, text: "", offset: -scroller.scrollTop };
  const next = blocks[above];
  const index = next && offsetIn(scroller, next) < scroller.clientHeight / 2 ? above : above - 1;
  return { index, text: textOf(blocks[index]), offset: offsetIn(scroller, blocks[index] as Element) };
}

/** The nearest block with the spot's text or, if that was edited, the one in its place. */
function blockAt(blocks: Element[], { index, text }: Spot) {
  for (let distance = 0; distance <= Math.max(index, blocks.length - index); distance++) {
    for (const block of [blocks[index + distance], blocks[index - distance]]) {
      if (block && textOf(block) === text) return block;
    }
  }
  return blocks[Math.min(index, blocks.length - 1)];
}

export function scrollToOffset(scroller: HTMLElement, target: Element | Range, offset: number) {
  const distance = offsetIn(scroller, target) - offset;
  // Even a scroll by nothing would stop a flick short.
  if (Math.abs(distance) >= 1) scroller.scrollTop += distance;
}

export function scrollToSpot(scroller: HTMLElement, blocks: Element[], spot: Spot) {
  const block = spot.index >= 0 && blockAt(blocks, spot);
  if (block) scrollToOffset(scroller, block, spot.offset);
  else if (spot.index < 0) scroller.scrollTop = -spot.offset;
}
