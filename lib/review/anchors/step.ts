import { followRanges } from "@/lib/anchors";
import type { Range } from "@/lib/markdown/offsets";
import { lengthOf, type Memory, memoryOf, type Place, squeezed } from "./place";

// The pure parts of following passages into the next version, for a worker to run.

export interface Step {
  before: string;
  after: string;
  /** That of `after`. */
  version: number;
  isRestore: boolean;
  places: Place[];
}

/** A memory worth searching for, and the index of its place. */
export interface Lead {
  index: number;
  memory: Memory;
}

/** Characters searched for signs in one step. */
const SEARCH_CHARACTERS = 500_000_000;

/** The lines that only one of the texts has, or has more often. */
function changedLines(before: string, after: string) {
  const surplus = new Map<string, number>();
  for (const line of after.split("\n")) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  for (const line of before.split("\n")) surplus.set(line, (surplus.get(line) ?? 0) - 1);
  const side = (sign: number) =>
    squeezed([...surplus].map(([line, count]) => line.repeat(Math.max(0, count * sign))).join(""));
  return { added: side(1), removed: side(-1) };
}

function leadsIn({ before, after, isRestore, places }: Step, followed: Place[]): Lead[] {
  const leads = places.flatMap(({ memories = [] }, index) =>
    memories
      .filter(({ range }) => lengthOf(range) > lengthOf(followed[index]?.range ?? null))
      .map((memory) => ({ index, memory })),
  );
  leads.sort((a, b) => b.memory.version - a.memory.version);
  if (isRestore || leads.length === 0) return leads;
  const { added, removed } = changedLines(before, after);
  const isAdded = (sign: string) => added.includes(sign) && added.split(sign).length > removed.split(sign).length;
  const affordable = leads.slice(0, SEARCH_CHARACTERS / (added.length + removed.length + 1));
  return affordable.filter(({ memory }) => memory.signs.some(isAdded));
}

/** Keeps the first memory, from before a passage began to shrink, and the latest two. */
function remembered({ version, range, memories = [] }: Place, body: string, now: Range | null) {
  const longer = memories.filter((memory) => lengthOf(memory.range) > lengthOf(now));
  if (range && lengthOf(now) < lengthOf(range)) longer.push(memoryOf(version, body, range));
  return longer.length > 0 ? longer.toSpliced(1, longer.length - 3) : undefined;
}

export function followStep(step: Step): { places: Place[]; leads: Lead[] } {
  const { before, after, version } = step;
  const ranges = step.places.flatMap(({ range }) => (range ? [range] : []));
  const followed = followRanges(before, after, ranges).values();
  const places = step.places.map((place): Place => {
    const range = place.range ? (followed.next().value ?? null) : null;
    return { version, range, memories: remembered(place, before, range) };
  });
  return { places, leads: leadsIn(step, places) };
}

export interface Search {
  /** The body that `ranges` are in. */
  remembered: string;
  before: string;
  after: string;
  isRestore: boolean;
  ranges: Range[];
}

/** Where remembered passages have come back in `after`. But for a restore, words that `before` had are a look-alike. */
export function findReturned({ remembered, before, after, isRestore, ranges }: Search): (Range | null)[] {
  if (remembered === after) return ranges;
  const found = followRanges(remembered, after, ranges);
  if (isRestore) return found;
  const origins = followRanges(
    after,
    before,
    found.filter((range) => range !== null),
  ).values();
  return found.map((range) => {
    const origin = range && origins.next().value;
    return range && origin && squeezed(before.slice(...origin)) === squeezed(after.slice(...range)) ? null : range;
  });
}
