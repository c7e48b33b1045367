import { type SqlBool, sql } from "kysely";
import type { Db } from "../dialect";
import { ownScope } from "./scope";

/**
 * The tenures that held from version `first` of an item to version `last`, oldest first. `is_known` is false for a
 * private path that the item left before this person could read it.
 */
export async function listTenures(db: Db, itemKey: number, userId: string | null, first: number, last: number) {
  const own = ownScope(userId);
  const ofItem = db.sql.selectFrom("paths").where("item_key", "=", itemKey);
  const start = ofItem.select("since_version").where("since_version", "<=", first).orderBy("since_version", "desc");
  const gained = sql`(select max(seq) from access_changes where item_key = ${itemKey} and user_id = ${own})`;
  return ofItem
    .select(["path", "since_version", "is_named"])
    .select(sql<SqlBool | null>`(scope in ('', ${own}) or until_seq > ${gained})`.as("is_known"))
    .where("since_version", ">=", sql<number>`coalesce((${start.limit(1)}), 0)`)
    .where("since_version", "<=", last)
    .orderBy("since_version")
    .orderBy("since_seq")
    .execute();
}
