import { ChangeSet, type Text as Doc } from "@codemirror/state";
import type { Cursor } from "@/lib/contract/live";
import { fields, type TextChange } from "./text";

interface Range {
  from: number;
  to: number;
  insert: Doc;
}

function rangesOf(changes: ChangeSet): Range[] {
  const ranges: Range[] = [];
  changes.iterChanges((from, to, _start, _end, insert) => ranges.push({ from, to, insert }));
  return ranges;
}

/** The order of insertions at one place, in which none splits someone's word. */
const ranks = { wholeLines: 0, furtherKeys: 1, firstKeys: 2, newLine: 3 };

function rankOf(insert: Doc, { continues }: TextChange): number {
  if (insert.lines > 1 && insert.line(1).length === 0) return ranks.newLine;
  if (insert.lines > 1 && insert.line(insert.lines).length === 0) return ranks.wholeLines;
  return continues ? ranks.furtherKeys : ranks.firstKeys;
}

/** Pairs the ranges of two changes that insert at one place. */
function meetings(a: ChangeSet, b: ChangeSet): [Range, Range][] {
  const others = new Map(rangesOf(b).map((range) => [range.from, range]));
  return rangesOf(a).flatMap((one) => {
    const other = others.get(one.from);
    return other && one.insert.length > 0 && other.insert.length > 0 ? [[one, other]] : [];
  });
}

/** As when two people tick one box, or their new items renumber one list. It must be made only once. */
const isSameReplacement = ([one, other]: [Range, Range]) =>
  one.to > one.from && one.to === other.to && one.insert.eq(other.insert);

/** What is left of `changes` once some of its ranges are made. */
function restOf(changes: ChangeSet, made: Range[]): ChangeSet {
  if (made.length === 0) return changes;
  const starts = new Set(made.map(({ from }) => from));
  const rest = rangesOf(changes).filter(({ from }) => !starts.has(from));
  return ChangeSet.of(rest, changes.length).map(ChangeSet.of(made, changes.length));
}

/**
 * Takes two changes to one text, and returns each as it applies after the other. Both orders then give the same text.
 * `earlier` is the one that the server stored first.
 */
export function transform(earlier: TextChange, later: TextChange): { earlier: TextChange; later: TextChange } {
  const moved = { earlier: { ...earlier }, later: { ...later } };
  for (const field of fields) {
    const [a, b] = [earlier[field], later[field]];
    if (!a || !b) continue;
    const met = meetings(a, b);
    const shared = met.filter(isSameReplacement).map(([range]) => range);
    // A change set has one order for all its places, so the first decides.
    const tie = met.find((pair) => !isSameReplacement(pair));
    const isFirst = !tie || rankOf(tie[0].insert, earlier) <= rankOf(tie[1].insert, later);
    const [one, other] = [restOf(a, shared), restOf(b, shared)];
    moved.earlier[field] = one.map(other, isFirst);
    moved.later[field] = other.map(one, !isFirst);
  }
  return moved;
}

/** Whether two changes to one text alter the same characters, or neighbouring ones. */
export function touch(a: TextChange, b: TextChange): boolean {
  let found = false;
  for (const field of fields) {
    b[field]?.iterChangedRanges((from, to) => {
      found ||= !!a[field]?.touchesRange(from - 1, to + 1);
    });
  }
  return found;
}

/** A cursor goes along with its owner's typing, and stays in front of other people's. */
export function mapCursor(cursor: Cursor | null, change: TextChange, isOwn: boolean): Cursor | null {
  const changes = cursor && change[cursor.field];
  if (!cursor || !changes) return cursor;
  const map = (position: number) => changes.mapPos(Math.min(position, changes.length), isOwn ? 1 : -1);
  return { field: cursor.field, anchor: map(cursor.anchor), head: map(cursor.head) };
}

export const isSameCursor = (a: Cursor | null, b: Cursor | null) =>
  a?.field === b?.field && a?.anchor === b?.anchor && a?.head === b?.head;
