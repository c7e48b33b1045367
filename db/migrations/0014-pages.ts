import { sql } from "kysely";
import type { Tx } from "../dialect";

/** These pages show raw HTML as text, and have no heading ids. A published version without a page is rendered when first read. */
export async function pages(tx: Tx) {
  await sql`update publications set page = null, page_hash = null`.execute(tx.sql);
}
