import type { Db } from "@/db/dialect";
import type { Match } from "@/db/search/engine";
import { type Candidate, findMatches, readCandidates } from "@/db/search/matches";
import type { Pace } from "@/lib/workers/pace";
import type { Query } from "./query";
import { type Evidence, evidenceOf, scoreOf } from "./score";
import { type Tier, tiersOf } from "./tiers";

/**
 * A tier is scored a window at a time, from its newest entries back. The first window also takes the newest of each
 * kind that the tier favours. Only what the caller may read is counted.
 */
const windowSize = 100;
const favouredSize = 40;

/** Where a result stands. It has the window's bounds, so that a save between two pages moves no other item. */
interface Place {
  before: number;
  tier: number;
  score?: number;
  seq?: number;
  /** The window's lowest `seq`, or 0 for the last window. */
  floor?: number;
  /** The floor of the first window, then that of each favoured kind below it. */
  firstFloors: number[];
}

const placeOf = ([before = Number.MAX_SAFE_INTEGER, tier = 0, score, seq, floor, ...firstFloors]: number[]): Place => ({
  before,
  tier,
  score,
  seq,
  floor,
  firstFloors,
});

export interface Search {
  db: Db;
  userId: string | null;
  query: Query;
  pace: Pace;
}

export interface Ranked {
  candidate: Candidate;
  evidence: Evidence;
  /** Leads to the results after this one. */
  cursor: string;
}

/** The newest matches below `before`, and the floor that gives the same ones again. */
async function newest({ db, userId }: Search, match: Match, before: number, size: number, floor?: number) {
  // Room for items that were shared since.
  const limit = floor === undefined ? size : 2 * size;
  const seqs = await findMatches(db, userId, match, { before, floor: floor ?? 0, limit });
  return { seqs, floor: floor ?? seqs[size - 1] ?? 0 };
}

/** The entries of each window of a tier, from the one at `start`. */
async function* windowsOf(search: Search, { match, favoured }: Tier, start: Place) {
  let { before, floor, firstFloors } = start;
  let early: Set<number> | undefined;
  while (before > 0) {
    const window = await newest(search, match, before, windowSize, floor);
    const [firstFloor = window.floor, ...floors] = firstFloors;
    if (!early) {
      const kinds = firstFloor > 0 ? favoured : [];
      const lists = await Promise.all(
        kinds.map((kind, at) => newest(search, kind, firstFloor, favouredSize, floors[at])),
      );
      early = new Set(lists.flatMap(({ seqs }) => seqs));
      firstFloors = [firstFloor, ...lists.map((list) => list.floor)];
    }
    const taken = early;
    const seqs = before > firstFloor ? [...window.seqs, ...early] : window.seqs.filter((seq) => !taken.has(seq));
    yield { seqs, before: Math.min(before, (window.seqs[0] ?? before) + 1), bounds: [window.floor, ...firstFloors] };
    [before, floor] = [window.floor, undefined];
  }
}

/** Every result after the cursor, best first. */
export async function* ranked(search: Search, after: number[] = []): AsyncGenerator<Ranked> {
  const { db, userId, query, pace } = search;
  let place = placeOf(after);
  for (const [number, tier] of tiersOf(query).entries()) {
    if (number < place.tier) continue;
    for await (const { seqs, before, bounds } of windowsOf(search, tier, place)) {
      const found: (Omit<Ranked, "cursor"> & { score: number; seq: number })[] = [];
      for await (const candidate of readCandidates(db, userId, seqs)) {
        const evidence = evidenceOf(query, candidate);
        if (tier.belongs(evidence))
          found.push({ candidate, evidence, seq: candidate.seq, score: scoreOf(query, evidence) });
        await pace();
      }
      const { score = Infinity, seq = 0 } = place;
      for (const item of found.sort((a, b) => b.score - a.score || b.seq - a.seq)) {
        if (item.score > score || (item.score === score && item.seq >= seq)) continue;
        const cursor = [before, number, item.score, item.seq, ...bounds].join(".");
        yield { candidate: item.candidate, evidence: item.evidence, cursor };
      }
      place = placeOf([]);
    }
  }
}
