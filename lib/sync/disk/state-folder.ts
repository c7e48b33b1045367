import fs from "node:fs";
import { join } from "node:path";
import { RecordStore } from "@/db/sqlite/record-store";
import type { Records } from "../state";
import { SyncRefused } from "../types";
import { confined, removeEmptyFolders } from "./confine";
import { readFile, statOf } from "./read";

const own = ".keepboth";

/** What sync keeps in the synced folder. */
export const ownPaths = {
  state: `${own}/state.db`,
  work: `${own}/work`,
  choices: `${own}/choices`,
  theirs: `${own}/theirs`,
  replaced: `${own}/replaced`,
};

export class FolderBusy extends SyncRefused {}

/** Opens the state, which locks the folder. A dry run leaves no trace. */
export function openRecords(root: string, isDryRun: boolean): RecordStore<Records> {
  for (const path of [own, `${own}/.gitignore`, ...Object.values(ownPaths)]) {
    if (statOf(join(root, path))?.isSymbolicLink()) throw new SyncRefused(`${join(root, path)} is a link. Remove it.`);
  }
  const file = join(root, ownPaths.state);
  if (!isDryRun) {
    // It holds the text of every page.
    fs.mkdirSync(join(root, own), { recursive: true, mode: 0o700 });
    keepCopy(root, `${own}/.gitignore`, Buffer.from("*\n"));
    for (const folder of [ownPaths.work, ownPaths.choices]) fs.mkdirSync(join(root, folder), { recursive: true });
  }
  let records: RecordStore<Records> | undefined;
  try {
    records = RecordStore.open(isDryRun && !statOf(file) ? ":memory:" : file, { isTrial: isDryRun });
  } catch (error) {
    const advice = `If it is damaged, delete ${join(root, own)}: files that are equal then pair up again.`;
    throw new SyncRefused(`Could not open ${file}: ${(error as Error).message}. ${advice}`);
  }
  if (!records) throw new FolderBusy(`Another sync is at work on ${root}. Wait for it, or stop it first.`);
  return records;
}

export function keepCopy(root: string, path: string, bytes: Uint8Array) {
  const file = confined(root, path, { makeFolders: true });
  if (readFile(file)?.bytes.equals(bytes)) return;
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, bytes, { flag: "wx" });
}

export function removeCopy(root: string, path: string) {
  fs.rmSync(confined(root, path), { force: true });
  removeEmptyFolders(root, path);
}
