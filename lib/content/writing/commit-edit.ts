import type { Unlocked } from "@/db/saves";
import type { ItemRef } from "@/lib/contract/collections";
import type { WriteOutcome } from "../outcome";
import { changeItem, type Edit } from "./change-item";
import { commitItem, receiptRow, type Writer } from "./receipts";
import { isTextAction } from "./save-unlocked";

/** A save that was overtaken is nearly always stale, which a second look finds without the lock. */
const unlockedTries = 2;

function withReceipt(db: Unlocked, { caller, idempotency }: Writer, ref: ItemRef): Unlocked {
  if (!idempotency) return db;
  const receiptOf = (version: number) => receiptRow(caller, idempotency, { versions: [{ ...ref, version }] });
  return { ...db, commitSave: (save) => db.commitSave({ ...save, receipt: receiptOf(save.revision.version) }) };
}

/** Commits one change to one item with its receipt: outside the write lock where it can, and otherwise under it. */
export async function commitEdit(writer: Writer, ref: ItemRef, edit: Edit): Promise<WriteOutcome> {
  const { database, caller } = writer;
  for (let tries = 0; database.unlocked && isTextAction(edit.action) && tries < unlockedTries; tries++) {
    const outcome = await changeItem(withReceipt(database.unlocked, writer, ref), caller, ref, edit);
    if (outcome === "needs-lock") break;
    if (outcome !== "overtaken") return outcome;
  }
  return commitItem(writer, (tx) => changeItem(tx, caller, ref, edit));
}
