import { rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from "kysely";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { type Db, type Dialect, transact } from "../dialect";
import type { Schema } from "../schema";
import { copyChecked, timeInName } from "./copy";
import { backupFolder, namesIn, prepareFolder, refuseLostDatabase, sqliteFile } from "./data-folder";
import { SqliteDriver } from "./driver";
import { lockFolder } from "./folder-lock";
import { whenUnlocked } from "./handle";

/** Room for the indexes that a migration fills out of order. */
const migrationCacheKibibytes = 128 * 1024;

const dialect: Omit<Dialect, "runScript" | "forMigrating"> = {
  name: "sqlite",
  types: { integer: "integer", bytes: "blob", boolean: "integer", timestamp: "text" },
  autoincrement: (column) => column.primaryKey().autoIncrement(),
  hasTable: async (db, name) =>
    (await sql`select 1 from sqlite_schema where type = 'table' and name = ${name}`.execute(db.sql)).rows.length > 0,
  listOf: (json) => sql`(select value from json_each(${json}))`,
  transactAside: transact,
  failedCommitWroteNothing: true,
  // Counting in the file would add a durable commit to every request.
  rateLimiter: ({ name, points, seconds }) => new RateLimiterMemory({ keyPrefix: name, points, duration: seconds }),
};

export async function openSqliteFile(file: string, onClosed?: () => void): Promise<Db> {
  const writer = new Sqlite(file, { timeout: 0 });
  await whenUnlocked(() => {
    // On macOS a plain fsync stops at the drive's cache. This covers checkpoints too.
    writer.pragma("fullfsync = ON");
    writer.pragma("journal_mode = WAL");
    // NORMAL, the default in WAL mode, can drop an acknowledged commit at power loss.
    writer.pragma("synchronous = FULL");
    writer.pragma("foreign_keys = ON");
    // Text that is deleted forever is overwritten in the file, not only unlinked.
    writer.pragma("secure_delete = ON");
    // For commands. A server's own checkpoints come far sooner, and its largest folder move stays under this.
    writer.pragma("wal_autocheckpoint = 100000");
    writer.pragma(`journal_size_limit = ${64 * 1024 * 1024}`);
  });
  const driver = new SqliteDriver(writer, () => new Sqlite(file, { timeout: 0 }), onClosed);
  const kysely = new Kysely<Schema>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
  const { takeWriter, takeLongReader } = driver;
  const runAtOnce = driver.runAtOnce.bind(driver);
  const readInSteps = driver.readInSteps.bind(driver);
  const runScript: Dialect["runScript"] = async (_, statements) => {
    for (const statement of statements) driver.writer.run(statement);
  };
  const forMigrating: Dialect["forMigrating"] = (db, work) => {
    const cacheSize = writer.pragma("cache_size", { simple: true });
    // As https://sqlite.org/lang_altertable.html#otheralter advises. Each check would read a page of the items' text.
    writer.exec(`pragma foreign_keys = OFF; pragma cache_size = ${-migrationCacheKibibytes}`);
    return work(db).finally(() => writer.exec(`pragma foreign_keys = ON; pragma cache_size = ${cacheSize}`));
  };
  return {
    sql: kysely,
    dialect: { ...dialect, runScript, forMigrating, runAtOnce, readInSteps, takeWriter, takeLongReader },
  };
}

/** Runs under the write lock, so any partial copy of the same name was left by a process that died. */
function backUp(dataDir: string, label: string) {
  const folder = backupFolder(dataDir);
  const isAbandoned = (name: string) => name.startsWith(label) && /\.partial(-journal)?$/.test(name);
  for (const name of namesIn(folder).filter(isAbandoned)) rmSync(join(folder, name));
  const copy = join(folder, `${label}-${timeInName()}.db`);
  copyChecked(sqliteFile(dataDir), copy);
  return () => rmSync(copy, { force: true });
}

export async function openSqlite(dataDir: string, how: "shared" | "alone" = "shared"): Promise<Db> {
  prepareFolder(dataDir);
  const file = sqliteFile(dataDir);
  const unlock = lockFolder(dataDir, how);
  try {
    refuseLostDatabase(dataDir);
  } catch (error) {
    unlock();
    throw error;
  }
  const db = await openSqliteFile(file, unlock);
  return { ...db, dialect: { ...db.dialect, backUp: (label) => backUp(dataDir, label) } };
}
