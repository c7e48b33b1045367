import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flushFolder } from "./copy";
import { findDamage } from "./damage";

export const sqliteFile = (dataDir: string) => join(dataDir, "keepboth.db");
export const backupFolder = (dataDir: string) => join(dataDir, "backups");

/** Empty files beside the database. `new` is there until the first start has made a workspace. */
type Marker = "new" | "moved";

const markerFile = (dataDir: string, marker: Marker) => join(dataDir, `keepboth.${marker}`);

const hasMarker = (dataDir: string, marker: Marker) => existsSync(markerFile(dataDir, marker));

export function setMarker(dataDir: string, marker: Marker) {
  writeFileSync(markerFile(dataDir, marker), "");
  flushFolder(dataDir);
}

export function clearMarker(dataDir: string, marker: Marker) {
  if (!hasMarker(dataDir, marker)) return;
  rmSync(markerFile(dataDir, marker), { force: true });
  flushFolder(dataDir);
}

export const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

/** Whether a workspace was ever made here, whatever has become of its database. */
export function hadWorkspace(dataDir: string): boolean {
  const hasTraces =
    namesIn(dataDir).some((name) => /^keepboth\.(db|db-wal|db-shm|lock|moved)$/.test(name)) ||
    namesIn(backupFolder(dataDir)).some((name) => /^(before|replaced)-.*\.db$/.test(name));
  // Asked last: another process sets the marker before it leaves any trace.
  return hasTraces && !hasMarker(dataDir, "new");
}

/** Comes before anything else is put in the folder, so that an interrupted first start never looks like a loss. */
export function prepareFolder(dataDir: string) {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (!hadWorkspace(dataDir)) setMarker(dataDir, "new");
}

/** SQLite would take an emptied file for a new database, and delete the log that holds the latest saves. */
export function refuseLostDatabase(dataDir: string) {
  const damage = hadWorkspace(dataDir) && findDamage(sqliteFile(dataDir));
  if (!damage) return;
  const backups = `one of your own or from ${backupFolder(dataDir)}`;
  throw new Error(
    `keepboth.db ${damage}, so put a backup in its place with \`keepboth restore FILE\` (${backups}), or give a new workspace an empty DATA_DIR`,
  );
}

export function refuseMovedDatabase(dataDir: string) {
  if (!hasMarker(dataDir, "moved")) return;
  throw new Error(
    "it was moved to PostgreSQL, so set DATABASE_URL, or run `keepboth after-restore` to go back to this older copy",
  );
}
