/** From, and up to but not including. */
export type Range = [from: number, to: number];

/** The index of the last of the ascending `values` that is at most `limit`, or -1. */
export function lastAtMost(values: number[], limit: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** What is left of a source, and where each of its characters stood there. */
export interface Excerpt {
  text: string;
  sourceOffset: (offset: number) => number;
}

export type Cut = [from: number, to: number, replacement?: string];

/** `cuts` are in order and do not overlap. */
export function cut({ text, sourceOffset }: Excerpt, cuts: Iterable<Cut>): Excerpt {
  const [starts, origins] = [[0], [0]];
  let [kept, reached] = ["", 0];
  for (const [from, to, replacement = ""] of cuts) {
    kept += text.slice(reached, from) + replacement;
    reached = to;
    starts.push(kept.length);
    origins.push(to);
  }
  return {
    text: kept + text.slice(reached),
    sourceOffset(offset) {
      const piece = lastAtMost(starts, offset);
      return sourceOffset((origins[piece] ?? 0) + offset - (starts[piece] ?? 0));
    },
  };
}

/** How many characters two texts share at their start, and then at their end. */
export function sharedEnds(a: string, b: string): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  while (head + tail < shortest && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++;
  return [head, tail];
}
