import type { Tx } from "../dialect";
import { required, tableOfItems } from "./columns";

export async function merging(tx: Tx) {
  const { integer } = tx.dialect.types;
  await tableOfItems(tx, "imports")
    .addColumn("base_version", integer, required)
    .addColumn("importer", "text", required)
    .addColumn("file_name", "text", required)
    .addColumn("file_modified", integer, required)
    .addColumn("imported_at", "text", required)
    .addColumn("digests", "text", required)
    .addColumn("title", "text", required)
    .addColumn("body", "text", required)
    .addPrimaryKeyConstraint("imports_key", ["collection", "item_id", "base_version", "importer", "file_name"])
    .execute();

  await tableOfItems(tx, "holds")
    .addColumn("version", integer, required)
    .addColumn("holder", "text", required)
    .addColumn("expires_at", "text", required)
    .addPrimaryKeyConstraint("holds_key", ["collection", "item_id"])
    .execute();
}
