import type { Tx } from "../dialect";

export async function eraseReview(tx: Tx, itemKey: number) {
  for (const table of ["inbox", "comments", "suggestions"] as const) {
    await tx.sql.deleteFrom(table).where("item_key", "=", itemKey).execute();
  }
}
