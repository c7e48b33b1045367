import { sql } from "kysely";
import { folderOf, nameKey, nameOf, pathKey } from "@/lib/paths";
import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { flagOf, type PathTable } from "../schema";
import { entryOrder, folderOrder } from "./order";
import { stillHolds } from "./scope";

// A tenure is the time for which an item or a file held one path.

export type Holder = { item_key: number; file_key?: null } | { file_key: number; item_key?: null };

export interface Placement {
  path: string;
  scope: string;
  /** False while the name follows the title. */
  isNamed: boolean;
  /** False where the writer could not be told of a clash in this scope. */
  isUnique: boolean;
  /** For a name that was numbered to make it free: the path without the number, and the number. */
  numbered?: { path: string; number: number };
}

/** `seq` is the change that starts the tenure, and `version` the item's after it. */
export function tenureOf(holder: Holder, placement: Placement, seq: number, version = 0): PathTable {
  const { item_key = null, file_key = null } = holder;
  const { path, scope, numbered } = placement;
  const path_key = pathKey(path);
  return {
    item_key,
    file_key,
    since_seq: seq,
    until_seq: null,
    since_version: version,
    scope,
    is_named: flagOf(placement.isNamed),
    is_unique: placement.isUnique ? 1 : null,
    path,
    path_key,
    folder_key: folderOf(path_key),
    name_key: nameKey(path),
    folder_order: folderOrder(folderOf(path)),
    name_order: entryOrder(nameOf(path), `${item_key} ${file_key}`),
    series_key: numbered ? pathKey(numbered.path) : null,
    number: numbered?.number ?? null,
  };
}

const columns = Object.keys(tenureOf({ item_key: 0 }, { path: "a", scope: "", isNamed: true, isUnique: true }, 0));

const insertQuery = prepared<PathTable>()((db, row) =>
  db.insertInto("paths").values(Object.fromEntries(columns.map((name) => [name, row[name as "path"]])) as never),
);

/** The statement that starts a tenure, for `executeTogether`. A unique index refuses a second holder in one scope. */
export const tenureInsert = (tx: Tx, tenure: PathTable) => insertQuery.withValues(tx, tenure);

export async function insertTenure(tx: Tx, tenure: PathTable) {
  await insertQuery(tx, tenure);
}

const endQuery = (column: "item_key" | "file_key") =>
  prepared<{ key: number; seq: number }>()((db, { key, seq }) =>
    db.updateTable("paths").set({ until_seq: seq }).where(column, "=", key).where(stillHolds),
  );
const endQueries = { item_key: endQuery("item_key"), file_key: endQuery("file_key") };

const columnOf = (holder: Holder) =>
  typeof holder.item_key === "number"
    ? (["item_key", holder.item_key] as const)
    : (["file_key", holder.file_key] as const);

/** Frees the holder's path, if it has one, and keeps the record of it. */
export async function endTenure(tx: Tx, holder: Holder, seq: number) {
  const [column, key] = columnOf(holder);
  await endQueries[column](tx, { key, seq });
}

/** Forgets every path that the holder has had. */
export async function deleteTenures(tx: Tx, holder: Holder) {
  const [column, key] = columnOf(holder);
  await tx.sql.deleteFrom("paths").where(column, "=", key).execute();
}

const lastOfItem = (column: string, itemKey: unknown) =>
  sql`(select ${sql.ref(column)} from paths where paths.item_key = ${itemKey}
    order by since_version desc, since_seq desc limit 1)`;

/** The path of the query's row of `items`. In the trash, it is the one that the item had last. */
export const pathOfItem = sql<string>`${lastOfItem("path", sql.ref("items.key"))}`;

export const pathKeyOfItem = sql<string>`${lastOfItem("path_key", sql.ref("items.key"))}`;

const namedQuery = prepared<{ key: number }>()((db, { key }) =>
  db.selectNoFrom(lastOfItem("is_named", key).as("is_named")),
);

export const isNamed = async (db: Db, key: number) => firstRow(await namedQuery(db, { key }))?.is_named === 1;

/** The current tenures of the files that are attached to an item. */
export const listAttached = (db: Db, itemKey: number) =>
  db.sql
    .selectFrom("files")
    .innerJoin("paths", "paths.file_key", "files.key")
    .select(["files.key as file_key", "path"])
    .where("files.item_key", "=", itemKey)
    .where(stillHolds)
    .orderBy("files.key")
    .execute();
