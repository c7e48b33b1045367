import type Sqlite from "better-sqlite3";

const itemsIn = (table: string) =>
  `select '${table}/' || id as key, '${table}' as collection, id, state, visibility from ${table}`;

/** Temporary views hide tables of the same name, and leave the file as it is. */
const views = `
  create temp view items as ${itemsIn("documents")} union all ${itemsIn("articles")};
  create temp view shares as select collection || '/' || item_id as item_key, user_id, access from main.shares;
  create temp view publications as select 'articles/' || article_id as item_key, version from main.publications`;

/** Lets a backup or a restore ask a file that is not migrated yet what items it has, and who may see them. */
export function viewAsCurrent(database: Sqlite.Database) {
  if (database.prepare("select 1 from sqlite_schema where name = 'documents'").get()) database.exec(views);
}
