import type { Scope } from "./by-content";
import { isFree, isUnchanged, pair, type Unit } from "./units";
import { likeness, takeFrom, tally, wordsOf } from "./words";

/** Where one unit became several that together say the same, or several one, pairs it with the longest of them. */
export function pairSplit([before, after]: Scope): boolean {
  if (Math.min(before.length, after.length) !== 1 || before.length === after.length) return false;
  const textOf = (units: Unit[]) => units.map(({ text }) => text).join(" ");
  if (likeness(textOf(before), textOf(after)).both < 0.75) return false;
  const [only, pieces] = before.length === 1 ? [before[0] as Unit, after] : [after[0] as Unit, before];
  const scored = pieces.length > 8 ? [] : pieces.map((piece) => ({ piece, ...likeness(piece.text, only.text) }));
  // Two pieces that are each much like it are look-alikes, not halves.
  if (scored.length === 0 || scored.filter(({ both }) => both > 0.75).length > 1) return false;
  pair(only, scored.reduce((best, next) => (next.both > best.both ? next : best)).piece);
  return true;
}

/** Joins to `unit` the free ones beside it that hold words of its partner which it lacks. */
export function joinPieces(unit: Unit) {
  if (!unit.partner || isUnchanged(unit) || !(isFree(unit.previous) || isFree(unit.next))) return;
  const missing = tally(wordsOf(unit.partner.text));
  takeFrom(missing, wordsOf(unit.text));
  for (const way of ["next", "previous"] as const) {
    for (let beside = unit[way]; isFree(beside) && !beside.joinedTo; beside = beside[way]) {
      const words = wordsOf(beside.text);
      if (takeFrom(missing, words) < Math.max(1, words.length * 0.6)) break;
      beside.joinedTo = unit;
    }
  }
}

/** The first or last of the pieces that are joined to `unit`. */
export function outermost(unit: Unit, way: "previous" | "next") {
  let piece = unit;
  while (piece[way]?.joinedTo === unit) piece = piece[way] as Unit;
  return piece;
}
