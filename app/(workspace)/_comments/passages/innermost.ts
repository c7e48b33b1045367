import type { Range } from "@/lib/markdown/offsets";

/** Of passages that overlap, the shortest: a longer one can be reached elsewhere. */
export const innermost = (ranges: Iterable<[key: string, range: Range]>): string | undefined =>
  [...ranges].sort(([, a], [, b]) => a[1] - a[0] - (b[1] - b[0]))[0]?.[0];
