import { sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import type { Db } from "../dialect";
import { pathOfItem } from "../paths/tenures";
import { readableBy } from "../queries/readable";
import type { Match } from "./engine";
import { engineOf } from "./engine-of";

const isVisible = (userId: string | null) =>
  sql`items.key = entry.item_key and items.state = 'live' and ${readableBy(userId)}`;

/** The `seq` of entries that match and that this person may read, highest first. */
export async function findMatches(
  db: Db,
  userId: string | null,
  match: Match,
  { before, among, limit }: { before: number; among?: number[]; limit: number },
): Promise<number[]> {
  // Scalar subqueries, which no planner turns into a scan of every item: they run only until the limit is reached.
  const { rows } = await sql<{ seq: number }>`
    select seq from (${engineOf(db).matching(match, before)}) as hit
    where ${among ? sql`seq + 0 ${engineOf(db).isAmong(among)} and` : sql``}
      (select (select true from items where ${isVisible(userId)}) from search_entries as entry where entry.seq = hit.seq)
    order by seq desc limit ${limit}`.execute(db.sql);
  return rows.map(({ seq }) => seq);
}

/** The `seq` of entries that match, whoever may read them. */
export async function listEntries(db: Db, match: Match, limit: number): Promise<number[]> {
  const hits = engineOf(db).matching(match);
  const { rows } = await sql<{ seq: number }>`select seq from (${hits}) as hit limit ${limit}`.execute(db.sql);
  return rows.map(({ seq }) => seq);
}

export interface MatchedText extends ItemRef {
  seq: number;
  title: string;
  path: string;
  /** No more than the characters asked for. */
  body: string;
  bytes: number;
}

/** Checks again who may read, since that can have changed after the match. */
export async function readMatches(db: Db, userId: string | null, seqs: number[], characters: number) {
  const { rows } = await sql<MatchedText>`
    select entry.seq, collection, id, title, ${pathOfItem} as path,
      substr(body, 1, ${characters}) as body, octet_length(body) as bytes
    from search_entries as entry cross join items
    where entry.seq ${engineOf(db).isAmong(seqs)} and ${isVisible(userId)}`.execute(db.sql);
  return rows;
}
