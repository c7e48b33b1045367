import type { ChangeSet, Text as Doc } from "@codemirror/state";
import type { Cursor } from "@/lib/contract/live";
import { fields, type TextChange } from "./text";

/** Whole lines go before what is typed at their place, and a new line after it, so neither splits someone's word. */
function rankOf(inserted: Doc): number {
  if (inserted.lines === 1) return 0;
  if (inserted.line(1).length === 0) return 1;
  return inserted.line(inserted.lines).length === 0 ? -1 : 0;
}

/** Decided by the first place where both insert. */
function goesFirst(earlier: ChangeSet, later: ChangeSet): boolean {
  const ranks = new Map<number, number>();
  later.iterChanges((from, _to, _start, _end, inserted) => inserted.length > 0 && ranks.set(from, rankOf(inserted)));
  let isFirst: boolean | undefined;
  earlier.iterChanges((from, _to, _start, _end, inserted) => {
    const other = ranks.get(from);
    if (other !== undefined && inserted.length > 0) isFirst ??= rankOf(inserted) <= other;
  });
  return isFirst ?? true;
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
    const isFirst = goesFirst(a, b);
    moved.earlier[field] = a.map(b, isFirst);
    moved.later[field] = b.map(a, !isFirst);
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
