import type { Db, Tx } from "./dialect";
import { migrate, type Report } from "./migrate";
import { openPostgres } from "./postgres/open";
import { Vacuum } from "./postgres/vacuum";
import type { Unlocked } from "./saves";
import { clearMarker, hadWorkspace, refuseMovedDatabase } from "./sqlite/data-folder";
import { openSqlite } from "./sqlite/open";
import { WriteProbe } from "./write-probe";
import { WriteQueue } from "./write-queue";

export interface Database extends Db {
  /** Runs `work` under the write lock, and resolves once it is durable. See WriteQueue.add. */
  write<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  /**
   * The same, for work that changes no item and adds nothing to the change log, such as live typing. On PostgreSQL,
   * unlocked saves commit meanwhile. Every other write still waits.
   */
  writeUnnumbered<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  /**
   * Runs a write that another thread makes, on its own connection. SQLite's lock has no queue, so a thread that only
   * tried for it would starve under a run of saves.
   */
  inTurn<Result>(write: () => Promise<Result>): Promise<Result>;
  /** The same, with no long read under way either. One after another, those would keep SQLite's log from emptying. */
  alone<Result>(write: () => Promise<Result>): Promise<Result>;
  /** For saves that take the lock only to commit. SQLite has none, having no round trips to hold it over. */
  unlocked?: Unlocked;
  /** Rejects while the database takes no writes. Cheap to call often. */
  checkWritable(): Promise<void>;
  /** Hears of this process's own commits. */
  onCommit(listener: () => void): void;
  /** Hears why unlocked saves had to be made under the lock, when the database refused their statement. */
  onSavesRefused(listener: (error: unknown) => void): void;
  close(): Promise<void>;
}

export interface DatabaseLocation {
  dataDir: string;
  databaseUrl?: string;
  /** Opens a SQLite workspace although it was moved to PostgreSQL. */
  evenIfMoved?: boolean;
}

/** Whether Keepboth has data there. Asking makes none. */
export async function hasWorkspace({ dataDir, databaseUrl }: DatabaseLocation): Promise<boolean> {
  if (!databaseUrl) return hadWorkspace(dataDir);
  const db = await openPostgres(databaseUrl);
  return db.dialect.hasTable(db, "workspace").finally(() => db.sql.destroy());
}

/** Opens the workspace's database, creating and migrating it as needed. `report` hears how an upgrade goes. */
export async function openDatabase(
  { dataDir, databaseUrl, evenIfMoved }: DatabaseLocation,
  report?: Report,
): Promise<Database> {
  if (!databaseUrl && !evenIfMoved) refuseMovedDatabase(dataDir);
  const db = await (databaseUrl ? openPostgres(databaseUrl) : openSqlite(dataDir));
  await migrate(db, report).catch(async (error) => {
    await db.sql.destroy();
    throw error;
  });
  if (!databaseUrl) clearMarker(dataDir, "new");
  const vacuum = databaseUrl ? new Vacuum(db) : undefined;
  const listeners = [() => probe.noteCommit(), () => vacuum?.noteCommit()];
  const refusalListeners: ((error: unknown) => void)[] = [];
  const queue = new WriteQueue(db, {
    onCommit() {
      for (const listener of listeners) listener();
    },
    onSavesRefused(error) {
      for (const listener of refusalListeners) listener(error);
    },
  });
  const failed = (error: unknown) => {
    probe.noteFailure(error);
    throw error;
  };
  const enqueue: Database["write"] = (work) => queue.add(work).catch(failed);
  const unlocked: Unlocked = { ...db, commitSave: (save) => queue.addSave(save).catch(failed) };
  const probe = new WriteProbe(enqueue);
  const inTurn: Database["inTurn"] = async (write) => {
    const release = await db.dialect.takeWriter?.();
    return release ? probe.during(write).finally(release) : write();
  };
  return {
    ...db,
    write: (work) => enqueue((tx) => probe.during(() => work(tx))),
    writeUnnumbered: (work) => queue.addUnnumbered((tx) => probe.during(() => work(tx))).catch(failed),
    unlocked: databaseUrl ? unlocked : undefined,
    inTurn,
    alone: (write) =>
      inTurn(async () => {
        const release = await db.dialect.takeLongReader?.();
        return write().finally(release);
      }),
    checkWritable: () => probe.check(),
    onCommit: (listener) => listeners.push(listener),
    onSavesRefused: (listener) => refusalListeners.push(listener),
    async close() {
      await queue.drained();
      await vacuum?.close();
      await db.sql.destroy();
    },
  };
}
