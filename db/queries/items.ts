import { setImmediate as nextTurn } from "node:timers/promises";
import { type Expression, type Kysely, type Selectable, sql } from "kysely";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { PageQuery } from "@/lib/contract/fields";
import type { Grant } from "@/lib/contract/sharing";
import { pathKey } from "@/lib/paths";
import { pauseIfLong } from "@/lib/workers/pace";
import type { Db, Tx } from "../dialect";
import { ItemHeld, isHeldAt } from "../holds";
import { lookup } from "../lookup";
import { adoptPaths } from "../paths/owners";
import { pathKeyOfItem, pathOfItem } from "../paths/tenures";
import { firstRow, prepared, type Slots } from "../prepared";
import type { Flag, ItemState, ItemTable, Schema } from "../schema";
import { nextChangeSeq } from "./changes";
import { grantOf, readableBy } from "./readable";

/** `grant` is what the item's owner shared with the person who asked. */
export type ItemRow = Omit<Selectable<ItemTable>, "collection" | "change_seq"> & { grant: Grant | null; path: string };
export type ItemHead = Omit<ItemRow, "body">;

/** As much of an item as decides whether a request may go on. */
export type ItemStanding = Pick<ItemRow, "version" | "state" | "owner_id" | "visibility" | "sharing_version" | "grant">;

export const summaryColumns = [
  "id",
  "version",
  "title",
  "created_at",
  "updated_at",
  "updated_by",
  pathOfItem.as("path"),
] as const;

interface Lookup extends ItemRef {
  userId: string | null;
}

const selectStanding = (db: Kysely<Schema>, { collection, id, userId }: Slots<Lookup>) =>
  db
    .selectFrom("items")
    .select(["version", "state", "owner_id", "visibility", "sharing_version"])
    .select(grantOf(userId).as("grant"))
    .where("collection", "=", collection)
    .where("id", "=", id)
    .where("state", "<>", sql.lit("erased"));

const selectHead = (db: Kysely<Schema>, item: Slots<Lookup>) =>
  selectStanding(db, item).select(["key", ...summaryColumns.filter((column) => column !== "version")]);

const isLive = sql<Flag | null>`(select is_on from live_items where item_key = items.key)`;

/** A larger body is read in a turn of its own, so that requests which run together neither wait for it nor all hold one. */
const sharedBodyBytes = 64 * 1024;

const smallBody = sql<string | null>`case when octet_length(body) <= ${sql.lit(sharedBodyBytes)} then body end`;

const itemLookup = lookup<Lookup>({ collection: "text", id: "bigint", userId: "text" });
const standingQuery = itemLookup(selectStanding);
const headQuery = itemLookup(selectHead);
const smallItemQuery = itemLookup((db, item) =>
  selectHead(db, item).select([smallBody.as("body"), isLive.as("is_live")]),
);
const itemQuery = prepared<Lookup>()((db, item) => selectHead(db, item).select(["body", isLive.as("is_live")]));

export const findStanding = (
  db: Db,
  { collection, id }: ItemRef,
  userId: string | null,
): Promise<ItemStanding | undefined> => standingQuery(db, { collection, id, userId });

export const findHead = (db: Db, { collection, id }: ItemRef, userId: string | null): Promise<ItemHead | undefined> =>
  headQuery(db, { collection, id, userId });

export async function findItem(db: Db, { collection, id }: ItemRef, userId: string | null) {
  const item = { collection, id, userId };
  if (!("writing" in db)) {
    const row = await smallItemQuery(db, item);
    if (row?.body !== null) return row && { ...row, body: row.body };
    await nextTurn();
  }
  const row = firstRow(await itemQuery(db, item));
  if (row) await pauseIfLong(row.body);
  return row;
}

const selectSummaries = (db: Db) => db.sql.selectFrom("items").select([...summaryColumns, "collection", "change_seq"]);

export const findSummary = (db: Db, key: number) => selectSummaries(db).where("key", "=", key).executeTakeFirst();

/** Last changed first, with one row to spare. */
export function listItems(
  db: Db,
  collection: Collection,
  state: ItemState,
  userId: string | null,
  { path, ...page }: PageQuery & { path?: string },
) {
  return selectSummaries(db)
    .where("collection", "=", collection)
    .where("state", "=", state)
    .$if(path !== undefined, (query) => query.where(pathKeyOfItem, "=", pathKey(path ?? "")))
    .where("change_seq", "<", page.cursor ?? Number.MAX_SAFE_INTEGER)
    .where(readableBy(userId))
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

type NewItem = Written & Pick<ItemTable, "collection" | "owner_id" | "visibility" | "created_at">;

// No item's row is ever deleted, so no number comes twice. A unique index refuses one that two transactions took.
export const nextKey = sql<number>`(select coalesce(max(key), 0) + 1 from items)`;

export const nextId = (collection: Collection | Expression<Collection>) => sql<number>`(
  select coalesce((select max(id) from items where collection = name and id > ids_after), ids_after) + 1
  from collections where name = ${collection})`;

type Numbers = Pick<ItemTable, "key" | "id" | "change_seq">;

const insertQuery = prepared<NewItem>()((db, item) =>
  db
    .insertInto("items")
    .values({
      ...written(item),
      key: nextKey,
      collection: item.collection,
      id: nextId(item.collection),
      version: sql.lit(1),
      owner_id: item.owner_id,
      visibility: item.visibility,
      created_at: item.created_at,
    })
    .returning(["key", "id", "change_seq"]),
);

export const insertItem = async (tx: Tx, item: NewItem) => firstRow(await insertQuery(tx, item)) as Numbers;

const guardedUpdate = prepared<Written & { key: number; baseVersion: number }>()((db, item) =>
  db
    .updateTable("items")
    .set({ ...written(item), version: sql`version + 1` })
    .where("key", "=", item.key)
    .where("version", "=", item.baseVersion)
    .returning(["change_seq", isHeldAt(item.key, item.updated_at).as("is_held")]),
);

/** The guard that every write to an item passes. Returns its change's number, unless `baseVersion` is not current. */
export async function updateItemFrom(tx: Tx, baseVersion: number, item: Written & { key: number }) {
  const updated = firstRow(await guardedUpdate(tx, { ...item, baseVersion }));
  if (updated?.is_held) throw new ItemHeld(item.key);
  return updated?.change_seq;
}

/** Keeps an item as it was read until the commit, by an update that changes nothing. False if it has changed already. */
export async function lockItemAt(tx: Tx, { key, version, sharing_version }: ItemHead) {
  const { numUpdatedRows } = await tx.sql
    .updateTable("items")
    .set({ version })
    .where((where) => where.and({ key, version, sharing_version }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Gives the items from before there were accounts to the first one. */
export async function adoptOwnerless(tx: Tx, userId: string) {
  await tx.sql.updateTable("items").set({ owner_id: userId }).where("owner_id", "is", null).execute();
  await adoptPaths(tx, userId);
}

/** Neither database reads a body to measure it. The answer may also hold an id's namesake in another collection. */
export async function measureBodies(db: Db, refs: ItemRef[], userId: string | null) {
  if (refs.length === 0) return [];
  return db.sql
    .selectFrom("items")
    .select(["collection", "id", sql<number>`octet_length(body)`.as("bytes")])
    .where("collection", "in", [...new Set(refs.map(({ collection }) => collection))])
    .where("id", "in", [...new Set(refs.map(({ id }) => id))])
    .where(readableBy(userId))
    .execute();
}
