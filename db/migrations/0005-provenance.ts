import { sql } from "kysely";
import type { Tx } from "../dialect";
import { required, startingAt, tableOfItems } from "./columns";

async function sourcesOfRevisions(tx: Tx) {
  const revisions = () => tx.sql.schema.alterTable("revisions");
  await revisions().addColumn("restored_version", tx.dialect.types.integer).execute();
  await revisions().addColumn("undid", tx.dialect.types.integer).execute();
  await revisions().addColumn("left_trash", "integer", startingAt(0)).execute();
  await sql`
    update revisions set left_trash = 1
    where action = 'restored' and exists (
      select 1 from revisions as previous
      where previous.collection = revisions.collection and previous.item_id = revisions.item_id
        and previous.version = revisions.version - 1 and previous.action = 'trashed'
    )`.execute(tx.sql);
}

async function handovers(tx: Tx) {
  let table = tableOfItems(tx, "handovers").addColumn("handed_at", "text", required);
  for (const name of ["from_id", "to_id", "by_id"]) {
    table = table.addColumn(name, "text", (column) => column.notNull().references("users.id"));
  }
  await table.execute();
  await tx.sql.schema.createIndex("handovers_item").on("handovers").columns(["collection", "item_id"]).execute();
}

export async function provenance(tx: Tx) {
  await sourcesOfRevisions(tx);
  await handovers(tx);
  await tx.sql.schema.alterTable("publications").addColumn("taken_down", "integer", startingAt(0)).execute();
  // These pages may show front matter and comments. A published version without a page is rendered when first read.
  await sql`update publications set page = null, page_hash = null`.execute(tx.sql);
  // Reactivating their owners would bring these back to life.
  await sql`delete from tokens where user_id in (select id from users where active = 0)`.execute(tx.sql);
}
