import { sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Db } from "../dialect";
import { readableBy } from "./readable";

const page = { rows: 200, bytes: 1024 * 1024 };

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
  const columns = ["id", "version", "title", "body", "visibility", "updated_at"] as const;
  const rows = last === undefined ? [] : await following.select(columns).where("id", "<=", last).execute();
  return { rows, last };
}
