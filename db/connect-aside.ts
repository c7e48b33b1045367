import { existsSync } from "node:fs";
import { sql } from "kysely";
import type { DatabaseLocation } from "./database";
import type { Db } from "./dialect";
import { DatabaseUnavailable } from "./errors";
import { sqliteFile } from "./sqlite/data-folder";

/**
 * A follower thread's own connection to a database that its process has open, and so has migrated and holds the
 * folder lock for. It loads only the driver that it needs.
 */
export async function connectAside({ dataDir, databaseUrl }: DatabaseLocation): Promise<Db> {
  if (databaseUrl) return (await import("./postgres/open")).openPostgres(databaseUrl);
  const file = sqliteFile(dataDir);
  // Opening would put an empty database in its place.
  if (!existsSync(file)) throw new DatabaseUnavailable("down", new Error(`${file} is gone`));
  const db = await (await import("./sqlite/open")).openSqliteFile(file);
  // What a power cut loses here is done again from the change log, so saves need not wait for a flush.
  await sql`pragma synchronous = NORMAL`.execute(db.sql);
  return db;
}
