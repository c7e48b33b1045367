import { createHash } from "node:crypto";
import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { type Db, type Tx, transact } from "./dialect";
import { applyMigrations, migrate, type Report } from "./migrate";
import { openPostgres } from "./postgres/open";
import { searchCursor } from "./search/entries";
import { hadWorkspace, setMarker, sqliteFile } from "./sqlite/data-folder";
import { openSqlite } from "./sqlite/open";

type Row = Record<string, unknown>;
export type MoveProgress = (step: string, done: number, total: number) => void;

const pageRows = 1000;
const pageBytes = 8 * 1024 * 1024;

/** Every table, in the order of creation, which references follow. Each database builds its own search index. */
const tablesToCopy = `
  select name from sqlite_schema
  where type = 'table' and name not glob 'sqlite_*' and name not glob 'search_*' and name <> 'migrations'
  order by rowid`;

function* pagesOf(source: Sqlite.Database, table: string) {
  let page: Row[] = [];
  let bytes = 0;
  for (const row of source.prepare<[], Row>(`select * from "${table}"`).iterate()) {
    for (const value of Object.values(row)) bytes += (value as string | null)?.length ?? 0;
    if (page.push(row) < pageRows && bytes < pageBytes) continue;
    yield page;
    [page, bytes] = [[], 0];
  }
  if (page.length > 0) yield page;
}

/** A sum of each row's hash, so that order does not matter. Dates and booleans are read as SQLite stores them. */
function checksum(rows: Row[]): bigint {
  let sum = 0n;
  for (const row of rows) {
    const hash = createHash("sha256");
    for (const [name, value] of Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1))) {
      const plain = typeof value === "boolean" ? Number(value) : value;
      hash.update(`\0${name}\0`).update(Buffer.isBuffer(plain) ? plain : JSON.stringify(plain));
    }
    sum += BigInt(`0x${hash.digest("hex")}`);
  }
  return sum;
}

async function copyTable(source: Sqlite.Database, tx: Tx, table: string, progress: MoveProgress) {
  const total = source.prepare(`select count(*) from "${table}"`).pluck().get() as number;
  const pageSizes: number[] = [];
  let [done, difference] = [0, 0n];
  // The migrations gave the target a workspace and collections of its own.
  await sql`delete from ${sql.table(table)}`.execute(tx.sql);
  for (const page of pagesOf(source, table)) {
    await tx.sql
      .insertInto(table as never)
      .values(page as never)
      .execute();
    difference += checksum(page);
    pageSizes.push(page.length);
    done += page.length;
    progress(`Copying ${table}`, done, total);
  }

  done = 0;
  await sql`declare copied cursor for select * from ${sql.table(table)}`.execute(tx.sql);
  for (const size of pageSizes) {
    const { rows } = await sql<Row>`fetch ${sql.lit(size)} from copied`.execute(tx.sql);
    difference -= checksum(rows);
    done += rows.length;
    progress(`Verifying ${table}`, done, total);
  }
  await sql`close copied`.execute(tx.sql);
  if (difference !== 0n) throw new Error(`the copy of ${table} differs from the original`);
  return total;
}

async function copyWorkspace(source: Sqlite.Database, tx: Tx, progress: MoveProgress) {
  const { rows } = await sql`select 1 from pg_tables where schemaname = current_schema()`.execute(tx.sql);
  if (rows.length > 0) throw new Error("the PostgreSQL database is not empty, so create a new one for it");
  await applyMigrations(tx);
  let copied = 0;
  for (const table of source.prepare<[], string>(tablesToCopy).pluck().all()) {
    copied += await copyTable(source, tx, table, progress);
  }
  await tx.sql.deleteFrom("followers").where("name", "=", searchCursor).execute();
  return copied;
}

/** Copies a SQLite workspace in one transaction, so that a failure leaves the target empty. Returns the number of rows. */
export async function moveToPostgres(
  dataDir: string,
  url: string,
  progress: MoveProgress,
  report: Report,
): Promise<number> {
  if (!hadWorkspace(dataDir)) throw new Error(`there is no database at ${sqliteFile(dataDir)}`);
  // Alone, because a save that came after the copy would be left behind.
  const held = await openSqlite(dataDir, "alone");
  const source = new Sqlite(sqliteFile(dataDir), { readonly: true });
  let target: Db | undefined;
  try {
    await migrate(held, report);
    target = await openPostgres(url);
    const rows = await transact(target, (tx) => copyWorkspace(source, tx, progress));
    // A server that starts without DATABASE_URL would take saves into the copy that was left behind.
    setMarker(dataDir, "moved");
    return rows;
  } finally {
    source.close();
    await Promise.all([held.sql.destroy(), target?.sql.destroy()]);
  }
}
