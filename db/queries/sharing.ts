import { sql } from "kysely";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import type { Grant } from "@/lib/contract/sharing";
import type { Db, Tx } from "../dialect";

export const listShares = (db: Db, { collection, id }: ItemRef) =>
  db.sql
    .selectFrom("shares")
    .innerJoin("users", "users.id", "shares.user_id")
    .select(["users.id", "users.name", "shares.access"])
    .where("collection", "=", collection)
    .where("item_id", "=", id)
    .orderBy("users.name")
    .orderBy("users.id")
    .execute();

/** The owner, visibility and shares of several items: one row a share, or one for an item without any. */
export const listAudiences = (db: Db, collection: Collection, ids: number[]) =>
  db.sql
    .selectFrom(`${collection} as item` as "documents as item")
    .leftJoin("shares", (join) => join.on("collection", "=", collection).onRef("item_id", "=", "item.id"))
    .select(["item.id", "owner_id", "visibility", "user_id", "access"])
    .where("item.id", "in", ids)
    .execute();

export async function updateVisibility(tx: Tx, { collection, id }: ItemRef, visibility: Visibility) {
  await tx.sql
    .updateTable(collection)
    .set({ visibility, sharing_version: sql`sharing_version + 1` })
    .where("id", "=", id)
    .execute();
}

export async function replaceShares(tx: Tx, { collection, id }: ItemRef, grants: Map<string, Grant>) {
  await tx.sql.deleteFrom("shares").where("collection", "=", collection).where("item_id", "=", id).execute();
  const rows = [...grants].map(([user_id, access]) => ({ collection, item_id: id, user_id, access }));
  if (rows.length > 0) await tx.sql.insertInto("shares").values(rows).execute();
}
