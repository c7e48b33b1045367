import { statSync } from "node:fs";
import type { Db, Tx } from "./dialect";
import { migrate } from "./migrate";
import { openPostgres } from "./postgres/open";
import { openSqlite, sqliteFile } from "./sqlite/open";
import { WriteQueue } from "./write-queue";

export interface Database extends Db {
  /** Runs `work` under the write lock, and resolves once it is durable. See WriteQueue.add. */
  write<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  /** Hears of this process's own commits. */
  onCommit(listener: () => void): void;
  close(): Promise<void>;
}

export interface DatabaseLocation {
  dataDir: string;
  databaseUrl?: string;
}

/** Whether Keepboth has data there. Asking makes none. */
export async function hasWorkspace({ dataDir, databaseUrl }: DatabaseLocation): Promise<boolean> {
  if (!databaseUrl) return statSync(sqliteFile(dataDir), { throwIfNoEntry: false }) !== undefined;
  const db = await openPostgres(databaseUrl);
  return db.dialect.hasTable(db, "workspace").finally(() => db.sql.destroy());
}

/** Opens the workspace's database, creating and migrating it as needed. */
export async function openDatabase({ dataDir, databaseUrl }: DatabaseLocation): Promise<Database> {
  const db = await (databaseUrl ? openPostgres(databaseUrl) : openSqlite(dataDir));
  await migrate(db).catch(async (error) => {
    await db.sql.destroy();
    throw error;
  });
  const listeners: (() => void)[] = [];
  const queue = new WriteQueue(db, () => {
    for (const listener of listeners) listener();
  });
  return {
    ...db,
    write: (work) => queue.add(work),
    onCommit: (listener) => listeners.push(listener),
    async close() {
      await queue.drained();
      await db.sql.destroy();
    },
  };
}
