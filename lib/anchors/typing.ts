import { lastAtMost, type Range } from "../markdown/offsets";

const LONGEST_INSERTION = 200;
const MOST_INSERTIONS = 50;
/** The old text must go on for this long after an insertion. */
const RESUMPTION = 40;
/** An insertion that repeats more of the text beside it may be a copy. */
const LONGEST_ECHO = 3;

/** Characters that were put in at any one place from `earliest` to `latest`. */
interface Insertion {
  earliest: number;
  latest: number;
  /** Its length, with that of those before it. */
  shift: number;
}

function insertionsBetween(before: string, after: string): Insertion[] | undefined {
  const insertions: Insertion[] = [];
  for (let [at, shift] = [0, 0]; insertions.length <= MOST_INSERTIONS; ) {
    while (at < before.length && before.charCodeAt(at) === after.charCodeAt(at + shift)) at++;
    if (at === before.length && at + shift === after.length) return insertions;
    const rest = before.slice(at, at + RESUMPTION);
    const ahead = after.slice(at + shift, at + shift + LONGEST_INSERTION + rest.length);
    const length = rest.length < RESUMPTION ? ahead.lastIndexOf(rest) : ahead.indexOf(rest);
    if (length <= 0) return undefined;
    shift += length;
    let earliest = at;
    while (earliest > 0 && before[earliest - 1] === after[earliest - 1 + shift]) {
      if (at - --earliest > LONGEST_ECHO) return undefined;
    }
    insertions.push({ earliest, latest: at, shift });
  }
  return undefined;
}

/**
 * Follows ranges through a few short insertions, or gives nothing if more than that happened. Half-typed Markdown
 * changes a page's structure with every key, so here the characters are the better guide, and the quicker one.
 */
export function followTyping(before: string, after: string, ranges: Range[]): Range[] | undefined {
  const insertions = after.length > before.length && insertionsBetween(before, after);
  if (!insertions) return undefined;
  if (insertions.some(({ earliest, latest }) => ranges.some(([from, to]) => from >= earliest && to <= latest))) {
    return undefined;
  }
  const [earliest, latest] = [insertions.map((one) => one.earliest), insertions.map((one) => one.latest)];
  // Where there is a choice, the typing was outside the passage.
  return ranges.map(([from, to]) => [
    from + (insertions[lastAtMost(earliest, from)]?.shift ?? 0),
    to + (insertions[lastAtMost(latest, to - 1)]?.shift ?? 0),
  ]);
}
