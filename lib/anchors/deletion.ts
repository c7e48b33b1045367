import { type Range, sharedEnds } from "../markdown/offsets";

/**
 * Tells which ranges went, if one stretch was deleted and nothing else happened. A deletion can join the halves of two
 * sentences, and a comparison of those would find the passage's words in the wrong half.
 */
export function deletedBetween(before: string, after: string): (range: Range) => boolean {
  const length = before.length - after.length;
  if (length <= 0) return () => false;
  const [latest, tail] = sharedEnds(before, after);
  if (latest + tail < after.length) return () => false;
  let earliest = latest;
  while (earliest > 0 && before[earliest - 1] === before[earliest - 1 + length]) earliest--;
  // Where the deletion could have begun in several places, each must take some of the range, and one all of it.
  return ([from, to]) =>
    from < earliest + length && to > latest && from >= earliest && to <= Math.min(from, latest) + length;
}
