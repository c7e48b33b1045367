import { sql } from "kysely";
import { type Collection, collections, type ItemRef } from "@/lib/contract/collections";
import type { Db } from "../dialect";
import { readableBy } from "../queries/readable";
import { engineOf, type Match } from "./engine";

const isVisible = (collection: Collection, userId: string | null) =>
  sql`item.id = entry.item_id and item.state = 'live' and ${readableBy(collection, userId)}`;

/** The `seq` of entries that match and that this person may read, highest first. */
export async function findMatches(
  db: Db,
  userId: string | null,
  match: Match,
  { before, among, limit }: { before: number; among?: number[]; limit: number },
): Promise<number[]> {
  // Scalar subqueries, which no planner turns into a scan of every item: they run only until the limit is reached.
  const cases = collections.map(
    (collection) => sql`when ${sql.lit(collection)}
      then (select true from ${sql.table(collection)} as item where ${isVisible(collection, userId)})`,
  );
  const { rows } = await sql<{ seq: number }>`
    select seq from (${engineOf(db).matching(match, before)}) as hit
    where ${among ? sql`seq + 0 ${engineOf(db).isAmong(among)} and` : sql``}
      (select case entry.collection ${sql.join(cases, sql` `)} end from search_entries as entry where entry.seq = hit.seq)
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
  /** No more than the characters asked for. */
  body: string;
  bytes: number;
}

/** Checks again who may read, since that can have changed after the match. */
export async function readMatches(db: Db, userId: string | null, seqs: number[], characters: number) {
  const selects = collections.map(
    (collection) => sql`
      select entry.seq, entry.collection, item.id, item.title,
        substr(item.body, 1, ${characters}) as body, octet_length(item.body) as bytes
      from search_entries as entry cross join ${sql.table(collection)} as item
      where entry.seq ${engineOf(db).isAmong(seqs)}
        and entry.collection || '' = ${sql.lit(collection)} and ${isVisible(collection, userId)}`,
  );
  return (await sql<MatchedText>`${sql.join(selects, sql` union all `)}`.execute(db.sql)).rows;
}
