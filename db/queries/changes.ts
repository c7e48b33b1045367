import { sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { flagOf, type Schema } from "../schema";

const lastSeq = sql<number>`(select coalesce(max(seq), 0) from changes)`;

/** Safe under the write lock, and unlike a sequence it counts in commit order. */
export const nextChangeSeq = sql<number>`${lastSeq} + 1`;

const insertQuery = prepared<Omit<Schema["changes"], "seq">>()((db, { collection, item_id, version, deleted }) =>
  db.insertInto("changes").values({ seq: nextChangeSeq, collection, item_id, version, deleted }),
);

export async function insertChange(tx: Tx, { collection, id }: ItemRef, version: number, deleted: boolean) {
  await insertQuery(tx, { collection, item_id: id, version, deleted: flagOf(deleted) });
}

const lastQuery = prepared()((db) => db.selectNoFrom(lastSeq.as("seq")));

export const lastChangeSeq = async (db: Db) => firstRow(await lastQuery(db, {}))?.seq ?? 0;

const rangeQuery = prepared<{ after: number; upTo: number; limit: number }>()((db, { after, upTo, limit }) =>
  db
    .selectFrom("changes")
    .select(["seq", "collection", "item_id as id", "version", "deleted"])
    .where("seq", ">", after)
    .where("seq", "<=", upTo)
    .orderBy("seq")
    .limit(limit),
);

export const listChanges = async (db: Db, range: { after: number; upTo: number; limit: number }) =>
  (await rangeQuery(db, range)).rows;
