import { type Kysely, sql, type Updateable } from "kysely";
import type { Db, Tx } from "../dialect";
import { isHeldAt } from "../holds";
import { firstRow, prepared } from "../prepared";
import type { Schema } from "../schema";
import type { LiveItemTable } from "./tables";

export const findLive = (db: Db, itemKey: number) =>
  db.sql.selectFrom("live_items").selectAll().where("item_key", "=", itemKey).executeTakeFirst();

/** The guard that the setting passes. False means that `baseVersion` is not current. An item starts at 0. */
export async function switchLive(tx: Tx, item: { key: number; version: number }, baseVersion: number, is_on: 0 | 1) {
  // Versions jump at a restore, so an editor that outlasts one holds no step that can come to mean another text.
  const first = item.version - 1;
  const start = { step: first, base_step: first, saved_step: first, restored_step: first, editors_version: 0 };
  // Guarded writes leave no steps while it is off, so no editor may carry on from a step of before.
  const step = sql<number>`live_items.step + ${sql.lit(is_on)}`;
  const setting = { is_on, setting_version: baseVersion + 1 };
  const { numInsertedOrUpdatedRows } = await tx.sql
    .insertInto("live_items")
    .values({ item_key: item.key, ...setting, ...start })
    .onConflict((conflict) =>
      conflict
        .column("item_key")
        .doUpdateSet({ ...setting, step, base_step: step, saved_step: step, carried: null, sitting: null })
        .where("live_items.setting_version", "=", baseVersion),
    )
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** Throws unless the item is still at the step that was read. */
export async function updateLive(tx: Tx, { item_key, step }: LiveItemTable, values: Updateable<LiveItemTable>) {
  await tx.sql
    .updateTable("live_items")
    .set(values)
    .where((where) => where.and({ item_key, step }))
    .returning("step")
    .executeTakeFirstOrThrow();
}

const withItems = (db: Kysely<Schema>) =>
  db.selectFrom("live_items").innerJoin("items", "items.key", "live_items.item_key");

const headsQuery = prepared<{ keys: string; now: string }>()((db, { keys, now }, dialect) =>
  withItems(db)
    .select(["key", "is_on", "step", "restored_step", "editors_version", "version", "state", "sharing_version"])
    .select(isHeldAt(sql.ref("items.key"), now).as("is_held"))
    .where("item_key", "in", dialect.listOf<number>(keys, "integer")),
);

/** All that tells a server whether it has news for an item's editors. */
export const listLiveHeads = async (db: Db, keys: number[]) =>
  (await headsQuery(db, { keys: JSON.stringify(keys), now: new Date().toISOString() })).rows;

export type LiveHead = Awaited<ReturnType<typeof listLiveHeads>>[number];

const anyUnsavedQuery = prepared()((db) =>
  db.selectFrom("live_items").select("item_key").where("unsaved_since", "is not", null).limit(1),
);

/** The items with typing that has no version, if it paused or began by these times. */
export async function listUnsaved(db: Db, by: { paused: string; began: string }) {
  if (!firstRow(await anyUnsavedQuery(db, {}))) return [];
  return withItems(db.sql)
    .select(["collection", "id"])
    .where("unsaved_since", "is not", null)
    .where((where) => where.or([where("typed_at", "<=", by.paused), where("unsaved_since", "<=", by.began)]))
    .execute();
}

export async function eraseLive(tx: Tx, itemKey: number) {
  for (const table of ["live_steps", "live_editors", "live_items"] as const) {
    await tx.sql.deleteFrom(table).where("item_key", "=", itemKey).execute();
  }
}

/** After a restore. Typing in the backup still gets its version, since stored steps apply across a gap. */
export async function jumpLive(tx: Tx, fresh: number) {
  await tx.sql.updateTable("live_items").set({ step: fresh, restored_step: fresh, setting_version: fresh }).execute();
  await tx.sql.updateTable("live_editors").set({ connection: null }).execute();
}
