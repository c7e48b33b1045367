import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import { type Db, lockWaitMilliseconds, type Tx } from "./dialect";
import { firstRow, prepared } from "./prepared";

// A hold keeps one item at its version, on every server, while a merge is worked out away from the write lock.

export const holdPollMilliseconds = 10;

/** The write would change an item that is held. It is tried again once the item is free. */
export class ItemHeld extends Error {
  override name = "ItemHeld";

  constructor(readonly ref: ItemRef) {
    super("The item is held by a merge.");
  }
}

/** By name, because Next.js bundles its own copy of the class. */
export const isItemHeld = (error: unknown): error is ItemHeld => error instanceof Error && error.name === "ItemHeld";

const isHeld = async (db: Db, { collection, id }: ItemRef) =>
  (await db.sql
    .selectFrom("holds")
    .select("holder")
    .where("collection", "=", collection)
    .where("item_id", "=", id)
    .where("expires_at", ">", new Date().toISOString())
    .executeTakeFirst()) !== undefined;

export async function untilFree(db: Db, ref: ItemRef) {
  while (await isHeld(db, ref)) await sleep(holdPollMilliseconds);
}

/** The hold lapses by itself, in case its server dies. */
export async function takeHold(tx: Tx, ref: ItemRef, holder: string) {
  if (await isHeld(tx, ref)) throw new ItemHeld(ref);
  const version = tx.sql.selectFrom(ref.collection).select("version").where("id", "=", ref.id);
  const hold = { holder, version, expires_at: new Date(Date.now() + lockWaitMilliseconds).toISOString() };
  await tx.sql
    .insertInto("holds")
    .values({ ...hold, collection: ref.collection, item_id: ref.id })
    .onConflict((conflict) => conflict.columns(["collection", "item_id"]).doUpdateSet(hold))
    .execute();
}

export async function releaseHold(tx: Tx, holder: string) {
  await tx.sql.deleteFrom("holds").where("holder", "=", holder).execute();
}

const brokenQuery = prepared<{ now: string }>()((db, { now }) =>
  db
    .selectFrom("holds")
    .select(["collection", "item_id as id"])
    .where("expires_at", ">", now)
    .where(
      "version",
      "<>",
      sql<number>`case collection
        when 'documents' then (select version from documents where id = item_id)
        else (select version from articles where id = item_id) end`,
    ),
);

/** Comes before each commit, so that no write needs to know of holds. */
export async function checkHolds(tx: Tx) {
  const broken = firstRow(await brokenQuery(tx, { now: new Date().toISOString() }));
  if (broken) throw new ItemHeld(broken);
}
