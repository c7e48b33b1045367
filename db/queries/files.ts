import { type Expression, sql } from "kysely";
import type { PageQuery } from "@/lib/contract/fields";
import type { Db, Tx } from "../dialect";
import { lookupOrder, ownScope } from "../paths/scope";
import { changedAny } from "../prepared";
import type { FileTable, Schema } from "../schema";
import { fileReadableBy, grantOf } from "./readable";

/** Files that a person may read, each with what the policy needs. One that is attached to no item is the team's. */
const readableFiles = (db: Db, userId: string | null) =>
  db.sql
    .selectFrom("files")
    .leftJoin("items", "items.key", "files.item_key")
    .select(["files.key", "files.id", "files.item_key", "items.collection", "items.id as item_id", "items.owner_id"])
    .select(({ fn }) => fn.coalesce("items.visibility", sql.lit("team" as const)).as("visibility"))
    .select(grantOf(sql.val(userId)).as("grant"))
    .where(fileReadableBy(userId));

const withPaths = (db: Db, userId: string | null) =>
  readableFiles(db, userId)
    .innerJoin("paths", "paths.file_key", "files.key")
    .select(["files.state", "files.version", "files.hash", "files.size", "files.modified_at", "paths.path"]);

export const findFile = (db: Db, key: number, userId: string | null) =>
  withPaths(db, userId).where("files.key", "=", key).orderBy("since_seq", "desc").limit(1).executeTakeFirstOrThrow();

export type FileRow = Awaited<ReturnType<typeof findFile>>;

/** The files that a person sees at a path, the one that a look-up prefers first. */
export const listFilesAt = (db: Db, pathKey: string, userId: string | null) =>
  withPaths(db, userId)
    .where("path_key", "=", pathKey)
    .where("until_seq", "is", null)
    .orderBy(lookupOrder(ownScope(userId)))
    .execute();

/** The deleted files that have had a path, last first. */
export const listDeletedFiles = (db: Db, pathKey: string, userId: string | null) =>
  withPaths(db, userId)
    .where("path_key", "=", pathKey)
    .where("files.state", "=", "deleted")
    .orderBy("since_seq", "desc")
    .execute();

export const mayReadFile = async (db: Db, id: string, userId: string | null) =>
  (await readableFiles(db, userId).where("files.id", "=", id).executeTakeFirst()) !== undefined;

export const listAttachments = (db: Db, itemKey: number) =>
  db.sql
    .selectFrom("files")
    .select(["key", "version", "state"])
    .where("item_key", "=", itemKey)
    .where("state", "<>", "erased")
    .execute();

/** Every path and version that a file has had, and whether a public page serves one. */
export async function traceFile(db: Db, fileKey: number) {
  const paths = await db.sql.selectFrom("paths").select("path").where("file_key", "=", fileKey).execute();
  const versions = await db.sql
    .selectFrom("file_versions")
    .leftJoin("published_files", "published_files.version", "file_versions.id")
    .select(["id", "item_key"])
    .where("file_key", "=", fileKey)
    .execute();
  return {
    paths: paths.map(({ path }) => path),
    versions: versions.map(({ id }) => id),
    isPublished: versions.some(({ item_key }) => item_key !== null),
  };
}

export async function insertFile(tx: Tx, file: Omit<FileTable, "key" | "state">): Promise<number> {
  const key = sql<number>`(select coalesce(max(key), 0) + 1 from files)`;
  const values = { ...file, key, state: "live" as const };
  return (await tx.sql.insertInto("files").values(values).returning("key").executeTakeFirstOrThrow()).key;
}

type Seen = Pick<FileTable, "key" | "version" | "state">;

/** The guard that every write to a file passes. False if it is no longer as it was read. */
export const updateFileFrom = (tx: Tx, { key, version, state }: Seen, changes: Partial<FileTable>) =>
  tx.sql
    .executeQuery(
      tx.sql
        .updateTable("files")
        .set({ version, ...changes })
        .where((where) => where.and({ key, version, state }))
        .compile(),
    )
    .then(changedAny);

export async function insertFileVersion(tx: Tx, version: Schema["file_versions"]) {
  await tx.sql.insertInto("file_versions").values(version).execute();
}

/** Returns the hashes that they held. */
export async function deleteFileVersions(tx: Tx, fileKey: number): Promise<string[]> {
  const versions = tx.sql.selectFrom("file_versions").select("id").where("file_key", "=", fileKey);
  await tx.sql.deleteFrom("published_files").where("version", "in", versions).execute();
  const rows = await tx.sql.deleteFrom("file_versions").where("file_key", "=", fileKey).returning("hash").execute();
  return [...new Set(rows.map(({ hash }) => hash))];
}

const contentColumns = ["file_versions.hash", "file_versions.size", "file_versions.modified_at"] as const;

export const findFileVersion = (db: Db, version: string, userId: string | null) =>
  readableFiles(db, userId)
    .innerJoin("file_versions", "file_versions.file_key", "files.key")
    .select(contentColumns)
    .where("file_versions.id", "=", version)
    .executeTakeFirst();

/** Of every file that has had a path. Newest first, with one row to spare. */
export const listFileVersions = (db: Db, pathKey: string, userId: string | null, { cursor, limit }: PageQuery) =>
  db.sql
    .selectFrom("file_versions")
    .innerJoin("files", "files.key", "file_versions.file_key")
    .innerJoin("changes", "changes.seq", "file_versions.seq")
    .leftJoin("items", "items.key", "files.item_key")
    .select(["items.collection", "items.id as item_id"])
    .select(["files.id", "file_versions.id as version", "changes.seq", ...contentColumns])
    .select([sql<string>`changes.changed_at`.as("changed_at"), "changes.changed_by", "changes.user_id"])
    .where(
      "file_versions.file_key",
      "in",
      db.sql.selectFrom("paths").select("file_key").where("path_key", "=", pathKey),
    )
    .where("file_versions.seq", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .where(fileReadableBy(userId))
    .orderBy("file_versions.seq", "desc")
    .limit(limit + 1)
    .execute();

/**
 * The id of the version that the query's row of `files` had after change `seq`, or of its first if it came later, as a
 * picture may in an import. Null once the file is erased.
 */
export const fileVersionAsOf = (seq: Expression<number> | number) => sql<string | null>`coalesce(
  (select id from file_versions where file_key = files.key and seq <= ${seq} order by seq desc limit 1),
  (select id from file_versions where file_key = files.key order by seq limit 1))`;
