import type { ItemRef } from "@/lib/contract/collections";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";
import { keyOf } from "./item-key";

type ImportRow = Schema["imports"];
export type FileKey = Pick<ImportRow, "importer" | "file_name">;

const importsFrom = (db: Db, ref: ItemRef, baseVersion: number) =>
  db.sql.selectFrom("imports").where("item_key", "=", keyOf(ref)).where("base_version", "=", baseVersion);

/** The names that a person's imports are under. The first account takes over those from before there were any. */
export async function importersOf(db: Db, importer: string): Promise<string[]> {
  const first = await db.sql.selectFrom("users").select("id").orderBy("createdAt").limit(1).executeTakeFirst();
  return first?.id === importer ? [importer, ""] : [importer];
}

/** The files that were imported from one exported version, the latest first, without their text. */
export const listImports = (db: Db, ref: ItemRef, baseVersion: number) =>
  importsFrom(db, ref, baseVersion)
    .select(["importer", "file_name", "file_modified", "digests"])
    .orderBy("imported_at", "desc")
    .execute();

export const findImportedText = (db: Db, ref: ItemRef, baseVersion: number, { importer, file_name }: FileKey) =>
  importsFrom(db, ref, baseVersion)
    .select(["title", "body"])
    .where("importer", "=", importer)
    .where("file_name", "=", file_name)
    .executeTakeFirst();

/** `earlier` is the file that this one continues, which may be known by a shorter name. */
export async function replaceImport(tx: Tx, row: ImportRow, earlier?: FileKey) {
  for (const { importer, file_name } of earlier ? [row, earlier] : [row]) {
    const { item_key, base_version } = row;
    const key = { item_key, base_version, importer, file_name };
    await tx.sql
      .deleteFrom("imports")
      .where((where) => where.and(key))
      .execute();
  }
  await tx.sql.insertInto("imports").values(row).execute();
}

export async function deleteImports(tx: Tx, itemKey: number) {
  await tx.sql.deleteFrom("imports").where("item_key", "=", itemKey).execute();
}

/** The latest merges by these authors from before there was a table of imports. Any of them may have been one. */
export const listUnrecordedMerges = (db: Db, ref: ItemRef, after: number, authors: string[], limit: number) =>
  db.sql
    .selectFrom("revisions")
    .select(["version", "updated_at"])
    .where("item_key", "=", keyOf(ref))
    .where("version", ">", after)
    .where("action", "=", "merged")
    .where(({ eb, fn, val }) => eb(fn.coalesce("author_id", val("")), "in", authors))
    .where("updated_at", "<", db.sql.selectFrom("migrations").select("applied_at").where("name", "=", "0006-merging"))
    .orderBy("version", "desc")
    .limit(limit)
    .execute();
