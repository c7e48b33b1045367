import { diffArrays } from "diff";
import { type Budget, bounds } from "../budget";
import { type Anchor, findAnchors } from "./anchors";

/** Items `from`..`to` of the old sequence became items `start`..`end` of the new one. Ends are exclusive. */
export interface Edit {
  from: number;
  to: number;
  start: number;
  end: number;
}

/** Lengths of the unique runs to anchor on, in order of trust: one line says a lot, one word little. */
const ANCHOR_RUNS = { lines: [1, 4, 16], words: [4, 1, 16] };
/** Fewer words than this are compared exactly, without anchors. */
const FEW_WORDS = 300;
/** Hashing an item costs about as much as this many comparisons. */
const ANCHOR_COST = 3;
/** Each comparison of the exact search also allocates a path. */
const SEARCH_COST = 4;

/** Gives equal strings equal numbers, which are cheaper to compare and to hash. */
export function numbering(): (key: string) => number {
  const numbers = new Map<string, number>();
  return (key) => {
    const known = numbers.get(key);
    if (known !== undefined) return known;
    numbers.set(key, numbers.size);
    return numbers.size - 1;
  };
}

function shortestEdits(before: number[], after: number[], budget: Budget): Edit[] | undefined {
  const comparator = (a: number, b: number) => {
    budget.left -= SEARCH_COST;
    return budget.left > 0 && a === b;
  };
  if (budget.left <= 0) return undefined;
  const changes = diffArrays(before, after, { comparator, maxEditLength: bounds.editLength });
  if (!changes) return undefined;
  const edits: Edit[] = [];
  let [from, start] = [0, 0];
  for (const { added, removed, count } of changes) {
    const [to, end] = [added ? from : from + count, removed ? start : start + count];
    if (added || removed) edits.push({ from, to, start, end });
    [from, start] = [to, end];
  }
  return edits;
}

function betweenAnchors(anchors: Anchor[], to: number, end: number): Edit[] {
  const gaps: Edit[] = [];
  let [from, start] = [0, 0];
  for (const [i, j] of [...anchors, [to, end] as Anchor]) {
    if (i > from || j > start) gaps.push({ from, to: i, start, end: j });
    [from, start] = [i + 1, j + 1];
  }
  return gaps;
}

function splitAtAnchors(before: number[], after: number[], runs: number[], budget: Budget): Edit[] | undefined {
  for (const runLength of runs) {
    if (budget.left <= 0 || runLength > Math.min(before.length, after.length)) continue;
    budget.left -= (before.length + after.length) * ANCHOR_COST;
    const anchors = findAnchors(before, after, runLength);
    if (anchors.length) return betweenAnchors(anchors, before.length, after.length);
  }
  return undefined;
}

function trimmed({ from, to, start, end }: Edit, before: number[], after: number[]): Edit {
  for (; from < to && start < end && before[from] === after[start]; from++) start++;
  for (; from < to && start < end && before[to - 1] === after[end - 1]; to--) end--;
  return { from, to, start, end };
}

export function shifted({ from, to, start, end }: Edit, oldBy: number, newBy = oldBy): Edit {
  return { from: from + oldBy, to: to + oldBy, start: start + newBy, end: end + newBy };
}

/** Joins each edit to the one before it where `belongTogether`. */
export function joinEdits(edits: Edit[], belongTogether: (first: Edit, second: Edit) => boolean): Edit[] {
  const joined: Edit[] = [];
  edits.forEach((edit, index) => {
    const [previous, last] = [edits[index - 1], joined.at(-1)];
    if (previous && last && belongTogether(previous, edit)) Object.assign(last, { to: edit.to, end: edit.end });
    else joined.push({ ...edit });
  });
  return joined;
}

/** The edits that turn `before` into `after`, in order. Always right; coarser once the budget is spent. */
export function diffSequences(before: number[], after: number[], unit: "lines" | "words", budget: Budget): Edit[] {
  const edits: Edit[] = [];
  const pending: Edit[] = [{ from: 0, to: before.length, start: 0, end: after.length }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const edit = trimmed(next, before, after);
    const [removed, added] = [edit.to - edit.from, edit.end - edit.start];
    if (!removed && !added) continue;
    if (!removed || !added || removed + added === 2 || budget.left <= 0) {
      edits.push(edit);
      continue;
    }
    const [old, current] = [before.slice(edit.from, edit.to), after.slice(edit.start, edit.end)];
    const place = (inner: Edit) => shifted(inner, edit.from, edit.start);
    const runs = unit === "words" && removed + added < FEW_WORDS ? [] : ANCHOR_RUNS[unit];
    const gaps = splitAtAnchors(old, current, runs, budget);
    if (gaps) for (const gap of gaps.reverse()) pending.push(place(gap));
    else for (const found of shortestEdits(old, current, budget)?.map(place) ?? [edit]) edits.push(found);
  }
  return joinEdits(edits, (first, second) => first.to === second.from);
}
