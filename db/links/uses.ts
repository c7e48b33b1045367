import { sql } from "kysely";
import { reviewActions } from "@/lib/contract/review-actions";
import type { Db } from "../dialect";
import { linksCursor } from "./records";

const sourceColumns = ["items.key", "visibility", "owner_id"] as const;

/** The links that any item has or once had to one of these names, whoever may read it. */
export const listLinksEverNaming = (db: Db, names: string[]) =>
  db.sql
    .selectFrom("links")
    .innerJoin("items", "items.key", "links.item_key")
    .select([...sourceColumns, "syntax", "target", "since_seq as since"])
    .where("name", "in", names)
    .execute();

/** The items that were written after the last change whose links are recorded. */
export const listAheadOfLinks = (db: Db) =>
  db.sql
    .selectFrom("items")
    .select([...sourceColumns, "change_seq", sql<number>`octet_length(body)`.as("bytes")])
    .where("state", "<>", "erased")
    .where(
      "key",
      "in",
      db.sql
        .selectFrom("changes")
        .select("item_key")
        .where("action", "not in", reviewActions)
        .where("seq", ">", sql<number>`coalesce((select seq from followers where name = ${linksCursor}), 0)`),
    )
    .execute();
