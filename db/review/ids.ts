import { sql } from "kysely";

/** The item's next id in `table`. Like an item's own, it is above any from before a restore. */
export const nextIdIn = (table: "comments" | "suggestions", itemKey: number) => sql<number>`(
  select coalesce((select max(id) from ${sql.table(table)} where item_key = ${itemKey} and id > ids_after), ids_after) + 1
  from collections where name = (select collection from items where key = ${itemKey}))`;
