import { diffArrays } from "diff";
import type { Glyph } from "./glyphs";

const mostDifferences = 1000;

/**
 * The source of each unit of `shown`, which has no white space. The two seldom differ: an embedded page shows its name,
 * and a heading that repeats the title shows nothing. What has no counterpart has no source.
 */
export function align(shown: string, glyphs: Glyph[]): (Glyph | undefined)[] {
  const units = glyphs.map(({ unit }) => unit);
  if (units.join("") === shown) return glyphs;
  // From the end, since a title is left out at the start, and the words after it may be the same.
  const parts = diffArrays(units.reverse(), shown.split("").reverse(), { maxEditLength: mostDifferences }) ?? [];
  const sources = new Array<Glyph | undefined>(shown.length).fill(undefined);
  let [from, to] = [glyphs.length, shown.length];
  for (const { added, removed, count } of parts) {
    if (added) to -= count;
    else if (removed) from -= count;
    else for (let left = count; left > 0; left--) sources[--to] = glyphs[--from];
  }
  return sources;
}
