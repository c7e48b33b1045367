import { setTimeout as sleep } from "node:timers/promises";
import type { ItemRef } from "@/lib/contract/collections";
import { type Db, lockWaitMilliseconds, type Tx } from "./dialect";
import { firstRow, prepared } from "./prepared";
import { keyOf } from "./queries/item-key";

// A hold keeps one item at its version, on every server, while a merge is worked out away from the write lock.

export const holdPollMilliseconds = 10;

/** The write would change an item that is held. It is tried again once the item is free. */
export class ItemHeld extends Error {
  override name = "ItemHeld";

  constructor(readonly itemKey: number) {
    super("The item is held by a merge.");
  }
}

/** By name, because Next.js bundles its own copy of the class. */
export const isItemHeld = (error: unknown): error is ItemHeld => error instanceof Error && error.name === "ItemHeld";

const isHeld = async (db: Db, itemKey: number) =>
  (await db.sql
    .selectFrom("holds")
    .select("holder")
    .where("item_key", "=", itemKey)
    .where("expires_at", ">", new Date().toISOString())
    .executeTakeFirst()) !== undefined;

export async function untilFree(db: Db, itemKey: number) {
  while (await isHeld(db, itemKey)) await sleep(holdPollMilliseconds);
}

/** The hold lapses by itself, in case its server dies. */
export async function takeHold(tx: Tx, ref: ItemRef, holder: string) {
  const item = tx.sql.selectFrom("items").select(["key", "version"]).where("key", "=", keyOf(ref));
  const { key, version } = await item.executeTakeFirstOrThrow();
  if (await isHeld(tx, key)) throw new ItemHeld(key);
  const hold = { holder, version, expires_at: new Date(Date.now() + lockWaitMilliseconds).toISOString() };
  await tx.sql
    .insertInto("holds")
    .values({ ...hold, item_key: key })
    .onConflict((conflict) => conflict.column("item_key").doUpdateSet(hold))
    .execute();
}

export async function releaseHold(tx: Tx, holder: string) {
  await tx.sql.deleteFrom("holds").where("holder", "=", holder).execute();
}

const brokenQuery = prepared<{ now: string }>()((db, { now }) =>
  db
    .selectFrom("holds")
    .select("item_key")
    .where("expires_at", ">", now)
    .where("version", "<>", (item) =>
      item.selectFrom("items").select("items.version").whereRef("key", "=", "item_key"),
    ),
);

/** Comes before each commit, so that no write needs to know of holds. */
export async function checkHolds(tx: Tx) {
  const broken = firstRow(await brokenQuery(tx, { now: new Date().toISOString() }));
  if (broken) throw new ItemHeld(broken.item_key);
}
