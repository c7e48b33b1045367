import type { Range } from "../markdown/offsets";
import { matchTexts } from "./match";
import { isFree, isUnchanged, type Unit } from "./units";
import { takeFrom, tally, wordsOf } from "./words";

/** A piece of the old text, and what it became. */
export interface Stretch {
  old: Range;
  now: Range;
  isUnchanged: boolean;
  /** How many characters of other stretches come before it in the new text. */
  preceding: number;
}

/** Widens `unit` over the free sentences beside it that hold words of its partner: it was split, or they were joined. */
function widened(unit: Unit, taken: Set<Unit>): Range {
  const range: Range = [unit.from, unit.to];
  if (!isFree(unit.previous) && !isFree(unit.next)) return range;
  const missing = tally(wordsOf(unit.partner?.text ?? ""));
  takeFrom(missing, wordsOf(unit.text));
  for (const way of ["next", "previous"] as const) {
    for (let beside = unit[way]; isFree(beside) && !taken.has(beside); beside = beside[way]) {
      const words = wordsOf(beside.text);
      if (takeFrom(missing, words) < Math.max(1, words.length * 0.6)) break;
      taken.add(beside);
      range[way === "next" ? 1 : 0] = way === "next" ? beside.to : beside.from;
    }
  }
  return range;
}

/** What is left of `before` in `after`, in the order of `before`. */
export function stretchesOf(before: string, after: string): Stretch[] {
  const taken = new Set<Unit>();
  const stretches = matchTexts(before, after)[0].flatMap((old): Stretch[] => {
    const now = old.partner;
    if (!now) return [];
    if (isUnchanged(old))
      return [{ old: [old.from, old.to], now: [now.from, now.to], isUnchanged: true, preceding: 0 }];
    return [{ old: widened(old, taken), now: widened(now, taken), isUnchanged: false, preceding: 0 }];
  });
  const joined: Stretch[] = [];
  for (const stretch of stretches) {
    const last = joined.at(-1);
    const goesOn =
      last?.isUnchanged &&
      stretch.isUnchanged &&
      stretch.old[0] - last.old[1] === stretch.now[0] - last.now[1] &&
      before.slice(last.old[1], stretch.old[0]) === after.slice(last.now[1], stretch.now[0]) &&
      !before.slice(last.old[1], stretch.old[0]).trim();
    if (goesOn) [last.old[1], last.now[1]] = [stretch.old[1], stretch.now[1]];
    else joined.push(stretch);
  }
  let preceding = 0;
  for (const stretch of joined.toSorted((a, b) => a.now[0] - b.now[0])) {
    stretch.preceding = preceding;
    preceding += stretch.now[1] - stretch.now[0];
  }
  return joined;
}
