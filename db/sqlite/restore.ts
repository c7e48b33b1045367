import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { jumpCounters } from "../counters";
import { transact } from "../dialect";
import { applyMigrations } from "../migrate";
import { copyChecked, flushFolder, timeInName } from "./copy";
import { lockFolder } from "./folder-lock";
import { backupFolder, openSqliteFile, sqliteFile } from "./open";

/** The log goes first: left beside another database, it would damage it. */
const suffixes = ["-wal", "-shm", ""];

async function prepare(file: string) {
  const db = await openSqliteFile(file);
  await transact(db, async (tx) => {
    await applyMigrations(tx);
    await jumpCounters(tx);
  }).finally(() => db.sql.destroy());
}

/** Renamed and never read, since it may be the damaged database that made a restore necessary. */
function setAside(dataDir: string): string | undefined {
  const live = sqliteFile(dataDir);
  const present = suffixes.filter((suffix) => existsSync(live + suffix));
  if (present.length === 0) return undefined;
  const kept = join(backupFolder(dataDir), `replaced-${timeInName()}.db`);
  mkdirSync(backupFolder(dataDir), { recursive: true, mode: 0o700 });
  for (const suffix of present) renameSync(live + suffix, kept + suffix);
  flushFolder(backupFolder(dataDir));
  return kept;
}

/** Puts a backup in the workspace's place. Until it is checked and ready, the workspace is untouched. */
export async function restoreBackup(dataDir: string, backup: string) {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir, "alone");
  const staged = join(dataDir, "restoring.db");
  const clearStaged = () => {
    for (const suffix of suffixes) rmSync(staged + suffix, { force: true });
  };
  try {
    clearStaged();
    const items = copyChecked(backup, staged);
    await prepare(staged);
    if (existsSync(`${staged}-wal`)) throw new Error("the disk has no room to finish the copy");
    const kept = setAside(dataDir);
    renameSync(staged, sqliteFile(dataDir));
    flushFolder(dataDir);
    return { items, kept };
  } finally {
    clearStaged();
    unlock();
  }
}
