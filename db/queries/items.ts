import { type Kysely, type Selectable, sql } from "kysely";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { PageQuery } from "@/lib/contract/fields";
import type { Grant } from "@/lib/contract/sharing";
import type { Db, Tx } from "../dialect";
import { changedAny, firstRow, prepared, type Slots } from "../prepared";
import type { ItemState, ItemTable, Schema } from "../schema";
import { nextChangeSeq } from "./changes";
import { grantOf, readableBy } from "./readable";

/** `grant` is what the item's owner shared with the person who asked. */
export type ItemRow = Omit<Selectable<ItemTable>, "change_seq"> & { grant: Grant | null };
export type ItemHead = Omit<ItemRow, "body">;

const summaryColumns = ["id", "version", "title", "created_at", "updated_at", "updated_by"] as const;

interface Lookup {
  id: number;
  userId: string | null;
}

const selectHead = (db: Kysely<Schema>, { id, userId }: Slots<Lookup>, collection: Collection) =>
  db
    .selectFrom(`${collection} as item` as "documents as item")
    .select([...summaryColumns, "state", "owner_id", "visibility", "sharing_version"])
    .select(grantOf(collection, userId).as("grant"))
    .where("id", "=", id)
    .where("state", "<>", sql.lit("erased"));

const headQuery = prepared<Lookup>()(selectHead);
const itemQuery = prepared<Lookup>()((...args) => selectHead(...args).select("body"));

export const findHead = (db: Db, { collection, id }: ItemRef, userId: string | null): Promise<ItemHead | undefined> =>
  headQuery(db, { id, userId }, collection).then(firstRow);

export const findItem = (db: Db, { collection, id }: ItemRef, userId: string | null): Promise<ItemRow | undefined> =>
  itemQuery(db, { id, userId }, collection).then(firstRow);

/** Last changed first, with one row to spare. */
export function listItems(db: Db, collection: Collection, state: ItemState, userId: string | null, page: PageQuery) {
  return db.sql
    .selectFrom(`${collection} as item` as "documents as item")
    .select([...summaryColumns, "change_seq"])
    .where("state", "=", state)
    .where("change_seq", "<", page.cursor ?? Number.MAX_SAFE_INTEGER)
    .where(readableBy(collection, userId))
    .orderBy("change_seq", "desc")
    .limit(page.limit + 1)
    .execute();
}

type Written = Pick<ItemRow, "state" | "title" | "body" | "updated_at" | "updated_by">;

const written = ({ state, title, body, updated_at, updated_by }: Slots<Written>) => ({
  state,
  title,
  body,
  updated_at,
  updated_by,
  change_seq: nextChangeSeq,
});

type NewItem = Written & Pick<ItemRow, "owner_id" | "visibility">;

const insertQuery = prepared<NewItem>()((db, item, collection) =>
  db
    .insertInto(collection)
    .values({
      ...written(item),
      version: sql.lit(1),
      owner_id: item.owner_id,
      visibility: item.visibility,
      created_at: item.updated_at,
    })
    .returning("id"),
);

export async function insertItem(tx: Tx, collection: Collection, item: NewItem): Promise<number> {
  return (firstRow(await insertQuery(tx, item, collection)) as { id: number }).id;
}

const guardedUpdate = prepared<Written & { id: number; baseVersion: number }>()((db, item, collection) =>
  db
    .updateTable(collection)
    .set({ ...written(item), version: sql`version + 1` })
    .where("id", "=", item.id)
    .where("version", "=", item.baseVersion),
);

/** The guard that every write to an item passes. False means that `baseVersion` is not current. */
export const updateItemFrom = (tx: Tx, { collection, id }: ItemRef, baseVersion: number, item: Written) =>
  guardedUpdate(tx, { ...item, id, baseVersion }, collection).then(changedAny);

/** Gives the items from before there were accounts to the first one. */
export async function adoptOwnerless(tx: Tx, collection: Collection, userId: string) {
  await tx.sql.updateTable(collection).set({ owner_id: userId }).where("owner_id", "is", null).execute();
}

/** Neither database reads a body to measure it. */
export async function measureBodies(db: Db, collection: Collection, ids: number[], userId: string | null) {
  if (ids.length === 0) return [];
  return db.sql
    .selectFrom(`${collection} as item` as "documents as item")
    .select(["id", sql<number>`octet_length(body)`.as("bytes")])
    .where("id", "in", ids)
    .where(readableBy(collection, userId))
    .execute();
}
