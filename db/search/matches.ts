import { sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import type { Db } from "../dialect";
import { pathOfItem } from "../paths/tenures";
import { readableBy } from "../queries/readable";
import type { Match } from "./engine";
import { engineOf } from "./engine-of";

/** Each query asks again, since who may read can change between two of them. */
const isVisible = (userId: string | null) =>
  sql`items.key = entry.item_key and items.state = 'live' and ${readableBy(userId)}`;

/** The `seq` of entries that match and that this person may read, highest first, from below `before` to `floor`. */
export async function findMatches(
  db: Db,
  userId: string | null,
  match: Match,
  { before, floor, limit }: { before: number; floor: number; limit: number },
): Promise<number[]> {
  // Scalar subqueries, which no planner turns into a scan of every item: they run only until the limit is reached.
  const { rows } = await sql<{ seq: number }>`
    select seq from (${engineOf(db).matching(match, { before, floor })}) as hit
    where (select (select true from items where ${isVisible(userId)}) from search_entries as entry where entry.seq = hit.seq)
    order by seq desc limit ${limit}`.execute(db.sql);
  return rows.map(({ seq }) => seq);
}

export interface Candidate extends ItemRef {
  seq: number;
  title: string;
  path: string;
  sketch: Buffer;
}

/** Larger sketches are read one at a time, so that no single read is long. */
const largestReadTogether = 48_000;

async function readSketches(db: Db, userId: string | null, seqs: number[], mostBytes: number) {
  const { rows } = await sql<Omit<Candidate, "sketch"> & { sketch: Buffer | null }>`
    select entry.seq, collection, id, title, ${pathOfItem} as path,
      (select sketch from search_sketches where seq = entry.seq and length(sketch) <= ${mostBytes}) as sketch
    from search_entries as entry cross join items
    where entry.seq ${engineOf(db).isAmong(seqs)} and ${isVisible(userId)}`.execute(db.sql);
  return rows;
}

export async function* readCandidates(db: Db, userId: string | null, seqs: number[]): AsyncGenerator<Candidate> {
  if (seqs.length === 0) return;
  for (const row of await readSketches(db, userId, seqs, largestReadTogether)) {
    const [whole] = row.sketch ? [row] : await readSketches(db, userId, [row.seq], 2 ** 30);
    if (whole?.sketch) yield whole as Candidate;
  }
}

/** The first characters of each entry's body, by `seq`. */
export async function readBodies(db: Db, userId: string | null, seqs: number[], characters: number) {
  if (seqs.length === 0) return new Map<number, string>();
  const { rows } = await sql<{ seq: number; body: string }>`
    select entry.seq, substr(body, 1, ${characters}) as body
    from search_entries as entry cross join items
    where entry.seq ${engineOf(db).isAmong(seqs)} and ${isVisible(userId)}`.execute(db.sql);
  return new Map(rows.map(({ seq, body }) => [seq, body]));
}
