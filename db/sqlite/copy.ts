import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { lockWaitMilliseconds } from "../dialect";
import { viewAsCurrent } from "./format-1";

export const timeInName = () => new Date().toISOString().replaceAll(":", "-");

/** Makes a rename in `folder` survive a power cut. Windows neither needs nor allows it. */
export function flushFolder(folder: string) {
  if (process.platform === "win32") return;
  const handle = openSync(folder, "r");
  fsyncSync(handle);
  closeSync(handle);
}

export function reading<Result>(file: string, use: (database: Sqlite.Database) => Result): Result {
  const database = new Sqlite(file, { readonly: true, timeout: lockWaitMilliseconds });
  try {
    return use(database);
  } finally {
    database.close();
  }
}

function countItems(copy: Sqlite.Database): number {
  const verdict = copy.pragma("integrity_check(1)", { simple: true });
  if (verdict !== "ok") throw new Error(`the database is damaged (${verdict})`);
  const tables = copy.prepare("select name from sqlite_schema").pluck().all();
  if (!["migrations", "workspace", "revisions"].every((name) => tables.includes(name))) {
    throw new Error("that file is not a Keepboth database");
  }
  viewAsCurrent(copy);
  return copy.prepare("select count(*) from items where state <> 'erased'").pluck().get() as number;
}

/** Copies one moment of a database that may be in use, and returns its number of items. `to` appears whole or not at all. */
export function copyChecked(from: string, to: string): number {
  if (!existsSync(from)) throw new Error(`there is no database at ${from}`);
  const partial = `${to}.${process.pid}.partial`;
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  // It will hold private text and password hashes.
  writeFileSync(partial, "", { mode: 0o600 });
  try {
    reading(from, (source) => {
      source.pragma("synchronous = FULL");
      source.pragma("fullfsync = ON");
      source.prepare("vacuum into ?").run(partial);
    });
    const items = reading(partial, countItems);
    renameSync(partial, to);
    flushFolder(dirname(to));
    return items;
  } finally {
    rmSync(partial, { force: true });
  }
}
