import { lastAtMost, type Range } from "../markdown/offsets";
import { bounds } from "../merge/budget";
import { deletedBetween } from "./deletion";
import { wholeCharacters, withEdges } from "./edges";
import { type Stretch, stretchesOf } from "./stretches";
import { followTyping } from "./typing";
import { compareWording, type Remnant } from "./wording";

/** Stretches visited for all ranges together, past the first few of each. Work is counted, so that every run agrees. */
const VISITS = 2_000_000;
const FREE_VISITS = 20;

interface Piece extends Remnant {
  stretch: Stretch;
}

/** Where a passage was torn apart by a move, the part with most of it. */
function largestGroup(pieces: Piece[]): Remnant | undefined {
  const groups: Piece[] = [];
  for (const piece of pieces.sort((a, b) => a.range[0] - b.range[0])) {
    const last = groups.at(-1);
    const between = last && piece.stretch.preceding - last.stretch.preceding + last.stretch.now[0] - last.range[1];
    if (!last || (between as number) + piece.range[0] - piece.stretch.now[0] > Math.min(last.kept, piece.kept)) {
      groups.push(piece);
    } else {
      Object.assign(last, { ...piece, range: [last.range[0], piece.range[1]], kept: last.kept + piece.kept });
    }
  }
  return groups.sort((a, b) => b.kept - a.kept)[0];
}

/** A stray "the" or full stop is not the passage. */
function isEnough({ kept, range }: Remnant, [from, to]: Range, after: string) {
  if (kept >= (to - from) * 0.3 || kept >= 12) return true;
  return kept >= 4 && kept * 2 >= range[1] - range[0] && /[\p{L}\p{N}]/u.test(after.slice(...range));
}

/** Sections, blocks and sentences are paired, wherever they went, and a passage is sought only in its own partners. */
function followStructure(before: string, after: string, ranges: Range[]): (Range | null)[] {
  const stretches = stretchesOf(before, after);
  const ends = stretches.map(({ old }) => old[1]);
  const starts = stretches.map(({ old }) => old[0]);
  const steps = { left: bounds.steps };
  const wordings = new Map<Stretch, ReturnType<typeof compareWording>>();
  let visits = VISITS;

  function remnantIn(stretch: Stretch, [from, to]: Range): Remnant | undefined {
    const { old, now } = stretch;
    const inside: Range = [Math.max(from, old[0]) - old[0], Math.min(to, old[1]) - old[0]];
    if (stretch.isUnchanged) return { range: inside, kept: inside[1] - inside[0] };
    const follow = wordings.get(stretch) ?? compareWording(before.slice(...old), after.slice(...now), steps);
    wordings.set(stretch, follow);
    return follow(inside);
  }

  return ranges.map((range) => {
    const [first, end] = [lastAtMost(ends, range[0]) + 1, lastAtMost(starts, range[1] - 1) + 1];
    if (end - first > FREE_VISITS) {
      if (end - first > visits) return null;
      visits -= end - first;
    }
    const pieces = stretches.slice(first, end).flatMap((stretch): Piece[] => {
      const found = remnantIn(stretch, range);
      const start = stretch.now[0];
      return found ? [{ stretch, kept: found.kept, range: [start + found.range[0], start + found.range[1]] }] : [];
    });
    const found = largestGroup(pieces);
    return found && isEnough(found, range, after) ? withEdges(after, before.slice(...range), found.range) : null;
  });
}

/** Where each passage of `before` is in `after`, or null if it is gone or there is doubt. */
export function followRanges(before: string, after: string, ranges: Range[]): (Range | null)[] {
  const isDeleted = deletedBetween(before, after);
  const isSought = ([from, to]: Range) => from >= 0 && from < to && to <= before.length && !isDeleted([from, to]);
  const sought = ranges.filter(isSought);
  const isIdle = before === after || sought.length === 0;
  const followed = (
    isIdle ? sought : (followTyping(before, after, sought) ?? followStructure(before, after, sought))
  ).values();
  return ranges.map((range) => {
    const found = isSought(range) && followed.next().value;
    return found ? wholeCharacters(after, found) : null;
  });
}
