import type { ItemRef } from "@/lib/contract/collections";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";

const present = (db: Db) =>
  db.sql
    .selectFrom("presence")
    .where("expires_at", ">", new Date().toISOString())
    .orderBy("caller")
    .orderBy("editor")
    .select(["collection", "item_id as id", "editor", "caller", "name", "unsaved"]);

export const listAllPresence = (db: Db) => present(db).execute();

export const listPresence = (db: Db, { collection, id }: ItemRef) =>
  present(db).where("collection", "=", collection).where("item_id", "=", id).execute();

export async function upsertPresence(tx: Tx, row: Schema["presence"]) {
  const { name, unsaved, expires_at } = row;
  await tx.sql
    .insertInto("presence")
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(["collection", "item_id", "caller", "editor"]).doUpdateSet({ name, unsaved, expires_at }),
    )
    .execute();
}

/** One editor of a caller's on the item, or all of them. */
export async function deletePresence(tx: Tx, { collection, id }: ItemRef, caller: string, editor?: string) {
  await tx.sql
    .deleteFrom("presence")
    .where((where) => where.and({ collection, item_id: id, caller, editor }))
    .execute();
}
