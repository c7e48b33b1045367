import { randomBytes, randomUUID } from "node:crypto";
import type { Tx } from "../dialect";
import { primary, required, startingAt, tableOfItems } from "./columns";

export async function content(tx: Tx) {
  const { sql, dialect } = tx;
  const { integer, bytes } = dialect.types;

  await sql.schema
    .createTable("workspace")
    .addColumn("id", "text", primary)
    .addColumn("secret", "text", required)
    .addColumn("created_at", "text", required)
    .execute();
  await sql
    .insertInto("workspace")
    .values({ id: randomUUID(), secret: randomBytes(32).toString("base64url"), created_at: new Date().toISOString() })
    .execute();

  for (const collection of ["documents", "articles"]) {
    await sql.schema
      .createTable(collection)
      .addColumn("id", integer, dialect.autoincrement)
      .addColumn("version", integer, startingAt(1))
      .addColumn("state", "text", startingAt("live"))
      .addColumn("change_seq", integer, required)
      .addColumn("owner_id", "text")
      .addColumn("visibility", "text", startingAt("team"))
      .addColumn("sharing_version", integer, startingAt(1))
      .addColumn("created_at", "text", required)
      .addColumn("updated_at", "text", required)
      .addColumn("updated_by", "text")
      .addColumn("title", "text", required)
      // Last, so that SQLite reads the other columns without walking through a long body.
      .addColumn("body", "text", startingAt(""))
      .execute();
    await sql.schema.createIndex(`${collection}_listing`).on(collection).columns(["state", "change_seq"]).execute();
  }

  await tableOfItems(tx, "revisions")
    .addColumn("version", integer, required)
    .addColumn("action", "text", required)
    .addColumn("updated_at", "text", required)
    .addColumn("updated_by", "text")
    .addColumn("author_id", "text")
    .addColumn("title", "text", required)
    .addColumn("is_delta", "integer", required)
    .addColumn("content", bytes, required)
    .addPrimaryKeyConstraint("revisions_key", ["collection", "item_id", "version"])
    .execute();

  await tableOfItems(tx, "changes")
    .addColumn("seq", integer, primary)
    .addColumn("version", integer, required)
    .addColumn("deleted", "integer", required)
    .execute();
}
