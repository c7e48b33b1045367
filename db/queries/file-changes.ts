import type { FileAction } from "@/lib/contract/files";
import type { Tx } from "../dialect";
import { flagOf } from "../schema";
import { type Actor, nextChangeSeq } from "./changes";

/** Logs what happened to a file, and returns the change's number. */
export async function insertFileChange(tx: Tx, file_key: number, action: FileAction, by: Actor): Promise<number> {
  const { seq } = await tx.sql
    .insertInto("changes")
    .values({
      seq: nextChangeSeq,
      version: 0,
      deleted: flagOf(action === "deleted" || action === "erased"),
      action,
      changed_at: new Date().toISOString(),
      changed_by: by.name,
      user_id: by.userId,
    })
    .returning("seq")
    .executeTakeFirstOrThrow();
  await tx.sql.insertInto("file_changes").values({ seq, file_key }).execute();
  return seq;
}
