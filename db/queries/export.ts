import { sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Db } from "../dialect";
import { pathOfItem } from "../paths/tenures";
import { fileReadableBy, readableBy } from "./readable";

const page = { rows: 200, bytes: 1024 * 1024, files: 20 };

/**
 * The next live items that a person may read, by id, which no edit changes. A page ends once it holds a mebibyte of
 * text. `last` is the id to go on from, and is missing at the end.
 */
export async function nextToExport(db: Db, collection: Collection, userId: string | null, afterId: number) {
  const following = db.sql
    .selectFrom("items")
    .where("collection", "=", collection)
    .where("id", ">", afterId)
    // An expression, so that the planner walks the ids and does not sort all that the index on state holds.
    .where(sql`state || ''`, "=", "live")
    .where(readableBy(userId))
    .orderBy("id");

  let last: number | undefined;
  let bytes = 0;
  const sizes = following.select(["id", sql<number>`octet_length(body)`.as("bytes")]).limit(page.rows);
  for (const row of await sizes.execute()) {
    last = row.id;
    bytes += row.bytes;
    if (bytes >= page.bytes) break;
  }
  const columns = [
    "key",
    "id",
    "owner_id",
    "version",
    "title",
    "body",
    "visibility",
    "created_at",
    "updated_at",
  ] as const;
  const rows =
    last === undefined
      ? []
      : await following
          .select([...columns, pathOfItem.as("path")])
          .where("id", "<=", last)
          .execute();
  return { rows, last };
}

/** The next files that a person may read, by key, each with the item that it is attached to. */
export const nextFilesToExport = (db: Db, userId: string | null, afterKey: number) =>
  db.sql
    .selectFrom("files")
    .leftJoin("items", "items.key", "files.item_key")
    .select(["files.key", "hash", "size", "modified_at", "collection", "items.id", "visibility"])
    .select(sql<string>`(select path from paths where file_key = files.key order by since_seq desc limit 1)`.as("path"))
    .where("files.key", ">", afterKey)
    .where("files.state", "=", "live")
    .where(fileReadableBy(userId))
    .orderBy("files.key")
    .limit(page.files)
    .execute();
