import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { jumpCounters } from "../after-restore";
import { transact } from "../dialect";
import { applyMigrations, type Report } from "../migrate";
import { copyChecked, flushFolder, timeInName } from "./copy";
import { backupFolder, clearMarker, prepareFolder, sqliteFile } from "./data-folder";
import { lockFolder } from "./folder-lock";
import { openSqliteFile } from "./open";
import { type Access, isLaterThan, readAccess, recordLosses, repeatRevocations } from "./revocations";

/** The log goes first: left beside another database, it would damage it. */
const suffixes = ["-wal", "-shm", ""];

async function prepare(file: string, replaced: Access | undefined, report?: Report) {
  const db = await openSqliteFile(file);
  return transact(db, async (tx) => {
    const later = replaced && (await isLaterThan(tx, replaced)) ? replaced : undefined;
    await applyMigrations(tx, report);
    const revocations = later && (await repeatRevocations(tx, later));
    await jumpCounters(tx);
    if (revocations) await recordLosses(tx, revocations);
    return revocations;
  }).finally(() => db.sql.destroy());
}

/** Renamed and not copied, since it may be the damaged database that made a restore necessary. */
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
export async function restoreBackup(
  dataDir: string,
  backup: string,
  { accessFromBackup = false } = {},
  report?: Report,
) {
  prepareFolder(dataDir);
  const unlock = lockFolder(dataDir, "alone");
  const staged = join(dataDir, "restoring.db");
  const clearStaged = () => {
    for (const suffix of suffixes) rmSync(staged + suffix, { force: true });
  };
  try {
    clearStaged();
    const items = copyChecked(backup, staged);
    const revocations = await prepare(staged, accessFromBackup ? undefined : readAccess(sqliteFile(dataDir)), report);
    if (existsSync(`${staged}-wal`)) throw new Error("the disk has no room to finish the copy");
    const kept = setAside(dataDir);
    renameSync(staged, sqliteFile(dataDir));
    flushFolder(dataDir);
    clearMarker(dataDir, "new");
    clearMarker(dataDir, "moved");
    return { items, kept, revocations };
  } finally {
    clearStaged();
    unlock();
  }
}
