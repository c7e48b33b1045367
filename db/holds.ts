import { setTimeout as sleep } from "node:timers/promises";
import { type Expression, type SqlBool, sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import { type Db, lockWaitMilliseconds, type Tx } from "./dialect";
import { keyOf } from "./queries/item-key";
import { fromNow } from "./time";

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

export const isHeldAt = (itemKey: Expression<number> | number, now: Expression<string> | string) =>
  sql<SqlBool>`exists (select 1 from holds where item_key = ${itemKey} and expires_at > ${now})`;

const isHeld = async (db: Db, itemKey: number) =>
  (await db.sql.selectNoFrom(isHeldAt(itemKey, new Date().toISOString()).as("held")).executeTakeFirstOrThrow()).held;

export async function untilFree(db: Db, itemKey: number) {
  while (await isHeld(db, itemKey)) await sleep(holdPollMilliseconds);
}

/** The hold lapses by itself, in case its server dies. */
export async function takeHold(tx: Tx, ref: ItemRef, holder: string) {
  const { key } = await tx.sql.selectNoFrom(keyOf(ref).as("key")).executeTakeFirstOrThrow();
  const hold = { holder, expires_at: fromNow(lockWaitMilliseconds) };
  const { numInsertedOrUpdatedRows } = await tx.sql
    .insertInto("holds")
    .values({ ...hold, item_key: key })
    .onConflict((conflict) =>
      conflict.column("item_key").doUpdateSet(hold).where("holds.expires_at", "<=", new Date().toISOString()),
    )
    .executeTakeFirstOrThrow();
  if (!numInsertedOrUpdatedRows) throw new ItemHeld(key);
}

export async function releaseHold(tx: Tx, holder: string) {
  await tx.sql.deleteFrom("holds").where("holder", "=", holder).execute();
}
