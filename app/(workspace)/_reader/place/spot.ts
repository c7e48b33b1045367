interface Landmark {
  index: number;
  digest: number;
}

/**
 * A place in rendered text that can be found again after the text has changed, or the page was left. Its `index` is a
 * block's, or -1 for the top of the page.
 */
export interface Spot extends Landmark {
  /** How far the block is below the top of the screen. */
  offset: number;
  /** The heading above it, which tells apart blocks that read the same. */
  heading?: Landmark;
}

/** What a spot can name. Those in a folded section have no place on the screen. */
export const blocksIn = (article: Element) => [
  ...article.querySelectorAll(":is(h1, h2, h3, h4, h5, h6, p, li, pre, tr, dt, details):not(details:not([open]) *)"),
];

/** Spots are stored, and must leave none of the text behind after a sign-out. */
function digestOf(block: Element | undefined) {
  const text = block?.textContent.slice(0, 120) ?? "";
  let digest = 0;
  for (let at = 0; at < text.length; at++) digest = (digest * 31 + text.charCodeAt(at)) | 0;
  return digest;
}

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
  if (above === 0) return { index: -1, digest: 0, offset: -scroller.scrollTop };
  const next = blocks[above];
  const index = next && offsetIn(scroller, next) < scroller.clientHeight / 2 ? above : above - 1;
  const landmark = (index: number) => ({ index, digest: digestOf(blocks[index]) });
  let heading = index;
  while (heading > 0 && !(blocks[heading] instanceof HTMLHeadingElement)) heading--;
  return { ...landmark(index), offset: offsetIn(scroller, blocks[index] as Element), heading: landmark(heading) };
}

/** The nearest block with the landmark's text or, if that was edited, the one in its place. */
function indexOf(blocks: Element[], { index, digest }: Landmark) {
  for (let distance = 0; distance <= Math.max(index, blocks.length - index); distance++) {
    for (const at of [index + distance, index - distance]) if (blocks[at] && digestOf(blocks[at]) === digest) return at;
  }
  return Math.min(index, blocks.length - 1);
}

function blockAt(blocks: Element[], { index, digest, heading }: Spot) {
  const shift = heading ? indexOf(blocks, heading) - heading.index : 0;
  return blocks[indexOf(blocks, { index: index + shift, digest })];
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
