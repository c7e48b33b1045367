import type { Tx } from "../dialect";
import { deleteAnchors } from "./anchors";

export async function eraseReview(tx: Tx, itemKey: number) {
  await deleteAnchors(tx, itemKey);
  for (const table of ["inbox", "comments", "suggestions"] as const) {
    await tx.sql.deleteFrom(table).where("item_key", "=", itemKey).execute();
  }
}
