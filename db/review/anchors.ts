import type { Db, Tx } from "../dialect";
import { inChunks } from "../links/chunks";
import { prepared } from "../prepared";
import { lastSeq } from "../queries/changes";
import { lockFollower } from "../queries/followers";

export const anchorsCursor = "anchors";

const anyQuery = prepared()((db) => db.selectFrom("anchors").select("item_key").limit(1));

export const hasAnchors = async (db: Db) => (await anyQuery(db, {})).rows.length > 0;

/** Has the follower watch an item. With the workspace's first, it starts from now. */
export async function watchAnchors(tx: Tx, item_key: number) {
  if (!(await hasAnchors(tx))) {
    await lockFollower(tx, anchorsCursor);
    await tx.sql.updateTable("followers").set({ seq: lastSeq }).where("name", "=", anchorsCursor).execute();
  }
  await tx.sql
    .insertInto("anchors")
    .values({ item_key, places: "[]" })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const listWatched = (db: Db, keys: number[]) =>
  inChunks(keys, (chunk) => db.sql.selectFrom("anchors").select("item_key").where("item_key", "in", chunk).execute());

export async function findPlaces(db: Db, itemKey: number) {
  const row = await db.sql.selectFrom("anchors").select("places").where("item_key", "=", itemKey).executeTakeFirst();
  return row?.places;
}

/** Writes nothing for an item that has been erased meanwhile. */
export async function updatePlaces(tx: Tx, itemKey: number, places: string) {
  await tx.sql.updateTable("anchors").set({ places }).where("item_key", "=", itemKey).execute();
}

export async function deleteAnchors(tx: Tx, itemKey: number) {
  if ((await listWatched(tx, [itemKey])).length === 0) return;
  // In the follower's own order of locks, so that the two cannot deadlock.
  await lockFollower(tx, anchorsCursor);
  await tx.sql.deleteFrom("anchors").where("item_key", "=", itemKey).execute();
}
