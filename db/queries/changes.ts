import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { type Flag, flagOf, type ItemTable } from "../schema";

const lastSeq = sql<number>`(select coalesce(max(seq), 0) from changes)`;

/**
 * Unlike a sequence, this counts in commit order: a number is taken only once the one before it is committed, and the
 * primary key refuses the second of two transactions that took the same.
 */
export const nextChangeSeq = sql<number>`${lastSeq} + 1`;

const insertQuery = prepared<{ seq: number | null; item_key: number; version: number; deleted: Flag }>()(
  (db, { seq, item_key, version, deleted }) =>
    db.insertInto("changes").values({ seq: sql`coalesce(${seq}, ${nextChangeSeq})`, item_key, version, deleted }),
);

/** A write that gave its item a `change_seq` passes that as `seq`, so that the primary key guards both. */
export async function insertChange(tx: Tx, item: Pick<ItemTable, "key" | "version" | "state">, seq?: number) {
  const { key, version, state } = item;
  await insertQuery(tx, { seq: seq ?? null, item_key: key, version, deleted: flagOf(state !== "live") });
}

const lastQuery = prepared()((db) => db.selectNoFrom(lastSeq.as("seq")));

export const lastChangeSeq = async (db: Db) => firstRow(await lastQuery(db, {}))?.seq ?? 0;

const rangeQuery = prepared<{ after: number; upTo: number; limit: number }>()((db, { after, upTo, limit }) =>
  db
    .selectFrom("changes")
    .innerJoin("items", "items.key", "changes.item_key")
    .select(["seq", "key", "collection", "id", "changes.version", "deleted"])
    .where("seq", ">", after)
    .where("seq", "<=", upTo)
    .orderBy("seq")
    .limit(limit),
);

export const listChanges = async (db: Db, range: { after: number; upTo: number; limit: number }) =>
  (await rangeQuery(db, range)).rows;
