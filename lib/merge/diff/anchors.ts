/** A position in each of two sequences. */
export type Anchor = [before: number, after: number];

const [ABSENT, REPEATED] = [-1, -2];
/** A run that finds no slot in this many tries is not used as an anchor, which keeps the work linear. */
const PROBES = 16;

function hashRun(items: number[], start: number, length: number): number {
  let hash = 0;
  for (let i = start; i < start + length; i++)
    hash = Math.imul((hash ^ (hash >>> 15)) + (items[i] ?? 0) + 1, 0x9e3779b1);
  return hash;
}

/** The runs that occur once in each sequence, in the order of the first. A flat table is far faster than a `Map`. */
function uniquePairs(before: number[], after: number[], runLength: number): Anchor[] {
  const shift = Math.clz32(before.length * 2);
  const hashes = new Int32Array(2 ** (32 - shift));
  const [inBefore, inAfter] = [hashes.slice().fill(ABSENT), hashes.slice().fill(ABSENT)];
  const record = (items: number[], start: number, positions: Int32Array) => {
    const hash = hashRun(items, start, runLength);
    for (let probe = 0; probe < PROBES; probe++) {
      const slot = ((hash >>> shift) + probe) & (hashes.length - 1);
      if (inBefore[slot] === ABSENT && positions === inAfter) break;
      if (inBefore[slot] !== ABSENT && hashes[slot] !== hash) continue;
      hashes[slot] = hash;
      positions[slot] = positions[slot] === ABSENT ? start : REPEATED;
      return slot;
    }
    return ABSENT;
  };
  const slots = new Int32Array(before.length - runLength + 1).map((_, start) => record(before, start, inBefore));
  for (let start = 0; start + runLength <= after.length; start++) record(after, start, inAfter);

  const pairs: Anchor[] = [];
  slots.forEach((slot, i) => {
    const j = inAfter[slot] ?? ABSENT;
    if (j >= 0 && inBefore[slot] === i && before[i] === after[j]) pairs.push([i, j]);
  });
  return pairs;
}

/** The longest selection of `items` whose ranks rise, by patience sorting. */
export function longestRise<T>(items: T[], rankOf: (item: T) => number): T[] {
  interface Link {
    item: T;
    rank: number;
    previous: Link | undefined;
  }
  const piles: Link[] = [];
  for (const item of items) {
    const rank = rankOf(item);
    // Most items are in order already.
    let low = (piles.at(-1)?.rank ?? 0) < rank ? piles.length : 0;
    for (let high = piles.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((piles[middle]?.rank ?? 0) < rank) low = middle + 1;
      else high = middle;
    }
    piles[low] = { item, rank, previous: low ? piles[low - 1] : undefined };
  }
  const chain: T[] = [];
  for (let link = piles.at(-1); link; link = link.previous) chain.push(link.item);
  return chain.reverse();
}

/** Matches the starts of runs that occur exactly once in each sequence, as many as keep their order. */
export function findAnchors(before: number[], after: number[], runLength: number): Anchor[] {
  return longestRise(uniquePairs(before, after, runLength), (anchor) => anchor[1]);
}
