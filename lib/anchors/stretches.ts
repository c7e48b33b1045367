import type { Range } from "../markdown/offsets";
import { matchTexts } from "./match";
import { outermost } from "./splits";
import { isUnchanged, type Unit } from "./units";

/** A piece of the old text, and what it became. */
export interface Stretch {
  old: Range;
  now: Range;
  isUnchanged: boolean;
  /** How many characters of other stretches come before it in the new text. */
  preceding: number;
}

const widened = (unit: Unit): Range => [outermost(unit, "previous").from, outermost(unit, "next").to];

/** What is left of `before` in `after`, in the order of `before`. */
export function stretchesOf(before: string, after: string): Stretch[] {
  const stretches = matchTexts(before, after)[0].flatMap((old): Stretch[] => {
    const now = old.partner;
    if (!now) return [];
    if (isUnchanged(old))
      return [{ old: [old.from, old.to], now: [now.from, now.to], isUnchanged: true, preceding: 0 }];
    return [{ old: widened(old), now: widened(now), isUnchanged: false, preceding: 0 }];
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
  for (const stretch of [...joined].sort((a, b) => a.now[0] - b.now[0])) {
    stretch.preceding = preceding;
    preceding += stretch.now[1] - stretch.now[0];
  }
  return joined;
}
