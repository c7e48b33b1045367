import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { jumpCounters } from "@/db/after-restore";
import { type MoveProgress, moveToPostgres } from "@/db/move-to-postgres";
import { copyChecked } from "@/db/sqlite/copy";
import { clearMarker, refuseLostDatabase, sqliteFile } from "@/db/sqlite/data-folder";
import { restoreBackup } from "@/db/sqlite/restore";
import type { Revocations } from "@/db/sqlite/revocations";
import { followToEnd } from "@/lib/followers/steps";
import { searchFollower } from "@/lib/search/follower";
import { openWorkspace, reasonOf } from "@/lib/server/open-workspace";
import { OperatorError, readSettings } from "@/lib/server/settings";
import { leaveToFolderOwner } from "./ownership";
import { withDatabase } from "./with-database";

const jumped = "Versions, ids and cursors have moved far ahead, and everyone must sign in again.";

function accessAfterRestore(revocations?: Revocations): string {
  if (!revocations) {
    return "Tokens, passwords, roles, webhooks, sharing and public pages are as they were in the backup: repeat any revocation made since.";
  }
  const { tokens, people, items, pages, webhooks, needsAdmin } = revocations;
  const counts = `${tokens} token(s), ${people} account(s), the sharing of ${items} item(s) and ${pages} public page(s)`;
  const advice = needsAdmin ? " No active admin is left, so add one: keepboth user add EMAIL --role admin" : "";
  const stopped = webhooks > 0 ? ` ${webhooks} webhook(s) that were removed or changed since are gone or paused.` : "";
  return `Access that was taken away since the backup stays so, which affects ${counts}.${stopped}${advice}`;
}

async function orElse<Result>(failure: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new OperatorError(`${failure}: ${reasonOf(error)}.`);
  }
}

function sqliteFolder(onPostgres: string): string {
  const { dataDir, databaseUrl } = readSettings();
  if (databaseUrl) throw new OperatorError(`DATABASE_URL is set, and this command is for SQLite. ${onPostgres}`);
  return dataDir;
}

function refuseFolder(file: string) {
  if (file.endsWith("/") || (existsSync(file) && statSync(file).isDirectory())) {
    throw new Error(`${file} is a folder, so name a file in it`);
  }
}

const isPartOf = (live: string, file: string) =>
  [live, `${live}-wal`, `${live}-shm`].some((part) => existsSync(part) && realpathSync(part) === realpathSync(file));

async function backUp(file: string, { force }: { force?: boolean }) {
  const dataDir = sqliteFolder("Use pg_dump.");
  const live = sqliteFile(dataDir);
  const items = await orElse("No backup was made", () => {
    refuseFolder(file);
    if (existsSync(file) && !force) throw new Error(`${file} exists, so choose another name or add --force`);
    if (existsSync(file) && isPartOf(live, file)) throw new Error(`${file} belongs to the database itself`);
    refuseLostDatabase(dataDir);
    return copyChecked(live, resolve(file));
  });
  console.log(`Backed up ${items} item(s) to ${file}, and checked the copy.`);
}

async function restore(file: string, options: { accessFromBackup?: boolean }) {
  const dataDir = sqliteFolder("Use pg_restore, then keepboth after-restore.");
  const { items, kept, revocations } = await orElse(`Nothing was restored into ${dataDir}`, () => {
    refuseFolder(file);
    return restoreBackup(dataDir, file, options, console.error).finally(() => leaveToFolderOwner(dataDir));
  });
  console.log(`Restored ${items} item(s) into ${dataDir}.${kept ? ` What they replace is kept as ${kept}.` : ""}`);
  console.log(jumped, accessAfterRestore(revocations));
}

async function markRestored() {
  await withDatabase((database) => orElse("Nothing was changed", () => database.write(jumpCounters)), "recover");
  const { dataDir, databaseUrl } = readSettings();
  if (!databaseUrl) clearMarker(dataDir, "moved");
  console.log(jumped, accessAfterRestore());
}

/** A line at the end of each step, and one a second during a long one. */
function progressLines(): MoveProgress {
  let printedAt = performance.now();
  return (step, done, total) => {
    if (done < total && performance.now() - printedAt < 1000) return;
    printedAt = performance.now();
    console.error(`${step}: ${done} of ${total}`);
  };
}

async function move(url = process.env.DATABASE_URL) {
  const settings = readSettings({ ...process.env, DATABASE_URL: url });
  const { dataDir, databaseUrl } = settings;
  if (!databaseUrl) throw new OperatorError("Name the PostgreSQL database, in DATABASE_URL or as the argument.");
  const rows = await orElse(`Nothing was moved from ${dataDir}`, () =>
    moveToPostgres(dataDir, databaseUrl, progressLines(), console.error),
  );
  console.error("Building the search index");
  const database = await openWorkspace(settings);
  await followToEnd(database, searchFollower);
  await database.close();
  console.log(
    `Copied and verified ${rows} rows. Start Keepboth with DATABASE_URL set; the database in ${dataDir} is left as it was.`,
  );
}

export function addMaintenanceCommands(program: Command) {
  program
    .command("backup")
    .description("write a checked copy of the SQLite workspace, while it runs or not")
    .argument("<file>")
    .option("--force", "replace the file if it exists")
    .action(backUp);
  program
    .command("restore")
    .description("put a backup in place of the SQLite workspace, which is kept; stop the server first")
    .argument("<file>")
    .option("--access-from-backup", "also bring back the tokens, passwords, roles, sharing and pages revoked since")
    .action(restore);
  program
    .command("after-restore")
    .description("move versions, ids and cursors ahead, after pg_restore or a disk snapshot put the database back")
    .action(markRestored);
  program
    .command("move-to-postgres")
    .description("copy the SQLite workspace in DATA_DIR into an empty PostgreSQL database; stop the server first")
    .argument("[url]", "the target (default: DATABASE_URL)")
    .action(move);
}
