import { type NotNull, sql } from "kysely";
import type { FileAction } from "@/lib/contract/files";
import type { Db, Tx } from "../dialect";
import { prepared } from "../prepared";
import { flagOf } from "../schema";
import { type Actor, nextChangeSeq, type Range } from "./changes";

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

/** Once a file is the team's, the paths that it had while it was private stay untold: its first in the team stands in. */
const toldPaths = sql`
  select path from paths where paths.file_key = files.key and (scope = '' or items.visibility = 'private')`;

const pathAt = (seq: string) => sql<string | null>`coalesce(
  (${toldPaths} and since_seq <= ${sql.raw(seq)} order by since_seq desc limit 1),
  (${toldPaths} order by since_seq limit 1))`;

const rangeQuery = prepared<Range>()((db, { after, upTo, limit }) =>
  db
    .selectFrom("file_changes")
    .innerJoin("changes", "changes.seq", "file_changes.seq")
    .innerJoin("files", "files.key", "file_key")
    .leftJoin("items", "items.key", "files.item_key")
    .select(["changes.seq", "files.item_key", "files.id", "action", pathAt("changes.seq").as("path")])
    .select(sql<string | null>`case when action = 'moved' then ${pathAt("changes.seq - 1")} end`.as("moved_from"))
    .select(["changed_at", "changed_by", "user_id"])
    .$narrowType<{ action: FileAction; changed_at: NotNull }>()
    .where("file_changes.seq", ">", after)
    .where("file_changes.seq", "<=", upTo)
    .orderBy("file_changes.seq")
    .limit(limit),
);

/** The changes to files in a range, whoever may read them. `end` is the cursor after them. */
export async function listFileChanges(db: Db, range: Range) {
  const { rows } = await rangeQuery(db, range);
  return { files: rows, end: rows[range.limit - 1]?.seq ?? range.upTo };
}
