import type { Tx } from "../dialect";
import { required, tableOfItems } from "./columns";

export async function collaboration(tx: Tx) {
  await tx.sql.schema
    .createTable("receipts")
    .addColumn("caller", "text", required)
    .addColumn("key", "text", required)
    .addColumn("fingerprint", "text", required)
    .addColumn("expires_at", "text", required)
    .addColumn("receipt", "text", required)
    .addPrimaryKeyConstraint("receipts_key", ["caller", "key"])
    .execute();
  await tx.sql.schema.createIndex("receipts_expiry").on("receipts").column("expires_at").execute();

  await tableOfItems(tx, "presence")
    .addColumn("editor", "text", required)
    .addColumn("caller", "text", required)
    .addColumn("name", "text")
    .addColumn("unsaved", "integer", required)
    .addColumn("expires_at", "text", required)
    .addPrimaryKeyConstraint("presence_key", ["collection", "item_id", "caller", "editor"])
    .execute();
}
