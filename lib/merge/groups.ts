import type { Edit } from "./sequence";
import { mapSides, SIDES, type Side } from "./sides";
import type { Sides } from "./types";

export interface Span {
  from: number;
  to: number;
}

export interface SideEdit extends Edit {
  side: Side;
}

/** Edits that must be judged together, and the stretch of the base that they bear on. */
export interface Group extends Span {
  edits: SideEdit[];
  /** Set when a rule has found that a person must decide. */
  contested?: boolean;
}

/** A group, or the unchanged stretch between two, with its place in every version. */
export interface Region extends Group {
  spans: Sides<Span>;
}

export const byPosition = (a: Span, b: Span) => a.from - b.from || a.to - b.to;
export const isEmpty = (span: Span) => span.from === span.to;
export const growth = (edit: Edit) => edit.end - edit.start - (edit.to - edit.from);

/** One group for each edit of either side, in the order of the base. */
export function singleGroups(editsOf: (side: Side) => Edit[]): Group[] {
  return SIDES.flatMap((side) =>
    editsOf(side).map((edit) => ({ from: edit.from, to: edit.to, edits: [{ ...edit, side }] })),
  ).sort(byPosition);
}

export function isShared({ edits }: Group): boolean {
  return edits.some((edit) => edit.side !== edits[0]?.side);
}

export function joinGroups(groups: Group[], belongTogether: (first: Group, second: Group) => boolean): Group[] {
  const joined: Group[] = [];
  for (const group of groups.toSorted(byPosition)) {
    const last = joined.at(-1);
    if (last && belongTogether(last, group)) {
      last.to = Math.max(last.to, group.to);
      last.contested ||= group.contested;
      for (const edit of group.edits) last.edits.push(edit);
    } else joined.push({ ...group, edits: [...group.edits] });
  }
  return joined;
}

/** Covers the whole base with regions: the groups, and stretches without edits between them. */
export function toRegions(groups: Group[], baseLength: number): Region[] {
  const regions: Region[] = [];
  const reached = { base: 0, mine: 0, theirs: 0 };
  const add = ({ from, to, edits, contested }: Group) => {
    const starts = { ...reached };
    reached.base = to;
    for (const side of SIDES) reached[side] += to - from;
    for (const edit of edits) reached[edit.side] += growth(edit);
    const spans = mapSides(starts, (start, version) => ({ from: start, to: reached[version] }));
    if (to > from || edits.length) regions.push({ from, to, edits, contested, spans });
  };
  for (const group of groups) {
    if (group.from > reached.base) add({ from: reached.base, to: group.from, edits: [] });
    add(group);
  }
  add({ from: reached.base, to: baseLength, edits: [] });
  return regions;
}

export function sliceSides<T>(items: Sides<T[]>, spans: Sides<Span>): Sides<T[]> {
  return mapSides(spans, ({ from, to }, version) => items[version].slice(from, to));
}
