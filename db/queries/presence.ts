import type { ItemRef } from "@/lib/contract/collections";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";
import { keyOf } from "./item-key";

const present = (db: Db) =>
  db.sql
    .selectFrom("presence")
    .where("expires_at", ">", new Date().toISOString())
    .orderBy("caller")
    .orderBy("editor")
    .select(["editor", "caller", "name", "unsaved"]);

export const listAllPresence = (db: Db) =>
  present(db).innerJoin("items", "items.key", "presence.item_key").select(["key", "collection", "id"]).execute();

export const listPresence = (db: Db, ref: ItemRef) => present(db).where("item_key", "=", keyOf(ref)).execute();

export async function upsertPresence(tx: Tx, ref: ItemRef, row: Omit<Schema["presence"], "item_key">) {
  const { name, unsaved, expires_at } = row;
  await tx.sql
    .insertInto("presence")
    .values({ ...row, item_key: keyOf(ref) })
    .onConflict((conflict) =>
      conflict.columns(["item_key", "caller", "editor"]).doUpdateSet({ name, unsaved, expires_at }),
    )
    .execute();
}

/** One editor of a caller's on the item, or all of them. */
export async function deletePresence(tx: Tx, ref: ItemRef, caller: string, editor?: string) {
  await tx.sql
    .deleteFrom("presence")
    .where((where) => where.and({ item_key: keyOf(ref), caller, editor }))
    .execute();
}
