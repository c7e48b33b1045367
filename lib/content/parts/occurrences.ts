import { toLineFeeds } from "@/lib/markdown/line-ends";
import type { Range } from "@/lib/markdown/offsets";

/** Knuth, Morris and Pratt's search. A loop over `indexOf` takes quadratic time on a text that repeats itself. */
function search(text: string, pattern: string) {
  const borders = new Int32Array(pattern.length + 1);
  function extend(matched: number, unit: number) {
    let length = matched;
    while (length > 0 && (length === pattern.length || pattern.charCodeAt(length) !== unit)) {
      length = borders[length] as number;
    }
    return pattern.charCodeAt(length) === unit ? length + 1 : 0;
  }
  for (let at = 1; at < pattern.length; at++) borders[at + 1] = extend(borders[at] as number, pattern.charCodeAt(at));

  let [count, end] = [0, 0];
  for (let [at, matched] = [0, 0]; at < text.length; at++) {
    matched = extend(matched, text.charCodeAt(at));
    if (matched === pattern.length) [count, end] = [count + 1, at + 1];
  }
  return { count, end };
}

/** The offset in `text` that is `length` characters past `from`, where CRLF counts as one. */
function advance(text: string, from: number, length: number) {
  let to = from + length;
  for (let at = text.indexOf("\r\n", from); at >= 0 && at < to; at = text.indexOf("\r\n", at + 2)) to++;
  return to;
}

/** How often `wanted` is in `text`, whatever their line ends, and where if just once. Occurrences may overlap. */
export function findOnce(text: string, wanted: string): { count: number; range?: Range } {
  const pattern = toLineFeeds(wanted);
  const { count, end } = search(toLineFeeds(text), pattern);
  if (count !== 1) return { count };
  const from = advance(text, 0, end - pattern.length);
  return { count, range: [from, advance(text, from, pattern.length)] };
}
