/** A position in each of two sequences. */
export type Anchor = [before: number, after: number];

const REPEATED = -1;

/** Where each run of `length` items starts, by its hash. */
function runPositions(items: number[], length: number): Map<number, number> {
  const positions = new Map<number, number>();
  for (let start = 0; start + length <= items.length; start++) {
    let hash = 0;
    for (let i = start; i < start + length; i++) hash = (Math.imul(hash, 0x2c9277b5) + (items[i] ?? 0)) & 0x3fffffff;
    positions.set(hash, positions.has(hash) ? REPEATED : start);
  }
  return positions;
}

/** The longest chain that rises in both sequences, by patience sorting. `pairs` already rise in the first. */
function longestChain(pairs: Anchor[]): Anchor[] {
  interface Link {
    anchor: Anchor;
    previous: Link | undefined;
  }
  const piles: Link[] = [];
  for (const anchor of pairs) {
    let low = 0;
    for (let high = piles.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((piles[middle]?.anchor[1] ?? 0) < anchor[1]) low = middle + 1;
      else high = middle;
    }
    piles[low] = { anchor, previous: low ? piles[low - 1] : undefined };
  }
  const chain: Anchor[] = [];
  for (let link = piles.at(-1); link; link = link.previous) chain.push(link.anchor);
  return chain.reverse();
}

/** Matches the starts of runs that occur exactly once in each sequence, as many as keep their order. */
export function findAnchors(before: number[], after: number[], runLength: number): Anchor[] {
  const inAfter = runPositions(after, runLength);
  const pairs: Anchor[] = [];
  for (const [hash, i] of runPositions(before, runLength)) {
    const j = inAfter.get(hash) ?? REPEATED;
    if (i !== REPEATED && j !== REPEATED && before[i] === after[j]) pairs.push([i, j]);
  }
  return longestChain(pairs);
}
