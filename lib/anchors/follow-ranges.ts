import { lastAtMost, type Range } from "../markdown/offsets";
import { bounds } from "../merge/budget";
import { type Stretch, stretchesOf } from "./stretches";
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

const splitsPair = (text: string, at: number) => (text.codePointAt(at - 1) ?? 0) > 0xffff;

/**
 * Where each passage of `before` is in `after`, or null if it is gone or there is doubt. Sections, blocks and sentences
 * are paired first, wherever they went, and a passage is sought only in the partners of its own.
 */
export function followRanges(before: string, after: string, ranges: Range[]): (Range | null)[] {
  const isValid = ([from, to]: Range) => from >= 0 && from < to && to <= before.length;
  if (before === after || ranges.length === 0) return ranges.map((range) => (isValid(range) ? [...range] : null));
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

  /** Gives back the white space at a passage's ends, as far as it is still there. */
  function padded([start, end]: Range, [from, to]: Range): Range {
    const passage = before.slice(from, to);
    const [lead, trail] = [passage.slice(0, -passage.trimStart().length), passage.slice(passage.trimEnd().length)];
    return [
      after.endsWith(lead, start) ? start - lead.length : start,
      after.startsWith(trail, end) ? end + trail.length : end,
    ];
  }

  return ranges.map((range) => {
    if (!isValid(range)) return null;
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
    if (!found || !isEnough(found, range, after)) return null;
    const [from, to] = found.range;
    const whole: Range = [splitsPair(after, from) ? from - 1 : from, splitsPair(after, to) ? to + 1 : to];
    const isPadded = (at: number, edge: number) => /\s/.test(before[at] ?? "") && !/\s/.test(after[edge] ?? "");
    const wider = padded(whole, range);
    return [isPadded(range[0], from) ? wider[0] : whole[0], isPadded(range[1] - 1, to - 1) ? wider[1] : whole[1]];
  });
}
