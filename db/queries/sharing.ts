import { sql } from "kysely";
import type { Visibility } from "@/lib/contract/items";
import type { Grant } from "@/lib/contract/sharing";
import type { Db, Tx } from "../dialect";

export const listShares = (db: Db, itemKey: number) =>
  db.sql
    .selectFrom("shares")
    .innerJoin("users", "users.id", "shares.user_id")
    .select(["users.id", "users.name", "shares.access"])
    .where("item_key", "=", itemKey)
    .orderBy("users.name")
    .orderBy("users.id")
    .execute();

/** The owner, visibility and shares of several items: one row a share, or one for an item without any. */
export const listAudiences = (db: Db, keys: number[]) =>
  db.sql
    .selectFrom("items")
    .leftJoin("shares", "shares.item_key", "items.key")
    .select(["key", "owner_id", "visibility", "user_id", "access"])
    .where("key", "in", keys)
    .execute();

/** The guard that a change of sharing passes first. False means that `sharing_version` is not current. */
export async function updateVisibility(
  tx: Tx,
  { key, sharing_version }: { key: number; sharing_version: number },
  visibility: Visibility,
) {
  const { numUpdatedRows } = await tx.sql
    .updateTable("items")
    .set({ visibility, sharing_version: sql`sharing_version + 1` })
    .where("key", "=", key)
    .where("sharing_version", "=", sharing_version)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

export async function replaceShares(tx: Tx, itemKey: number, grants: Map<string, Grant>) {
  await tx.sql.deleteFrom("shares").where("item_key", "=", itemKey).execute();
  const rows = [...grants].map(([user_id, access]) => ({ item_key: itemKey, user_id, access }));
  if (rows.length > 0) await tx.sql.insertInto("shares").values(rows).execute();
}
