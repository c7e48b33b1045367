// npm run bench:migration    How long a workspace of format 1 takes to upgrade, on each database, and the room it needs.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type DatabaseLocation, openDatabase } from "@/db/database";
import type { Db } from "@/db/dialect";
import { numberFrom } from "@/db/migrations/rebuild";
import { openPostgres } from "@/db/postgres/open";
import { sqliteFile } from "@/db/sqlite/data-folder";
import { openSqlite } from "@/db/sqlite/open";
import { hasPostgres, startCluster } from "@/e2e/support/postgres";
import { seedFormat1 } from "./format-1";
import { printTable } from "./served";

const { values: options } = parseArgs({
  options: { items: { type: "string", default: "100000" }, only: { type: "string" } },
});

async function measure(db: Db, { dataDir, databaseUrl }: DatabaseLocation) {
  const versions = await numberFrom(db, "select count(*) from revisions");
  const bytes = databaseUrl ? await numberFrom(db, "select pg_database_size(current_database())") : undefined;
  await db.sql.destroy();
  return { versions, megabytes: ((bytes ?? statSync(sqliteFile(dataDir)).size) / 1e6).toFixed(0) };
}

async function upgrade(name: string, location: DatabaseLocation) {
  console.error(`Filling ${name} with ${options.items} items`);
  const old = await (location.databaseUrl ? openPostgres(location.databaseUrl) : openSqlite(location.dataDir));
  await old.dialect.forMigrating(old, (db) => seedFormat1(db, Number(options.items)));
  const before = await measure(old, location);

  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const database = await openDatabase(location, (line) => console.error(`${elapsed().toFixed(1)} s  ${line}`));
  const [seconds, load = 0] = [elapsed(), ...loadavg()];
  const after = await measure(database, location);
  assert.equal(after.versions, before.versions);
  return [name, options.items, `${after.versions}`, seconds, before.megabytes, after.megabytes, load];
}

const dataDir = mkdtempSync(join(tmpdir(), "keepboth-bench-"));
const cluster = options.only !== "sqlite" && hasPostgres() ? await startCluster() : undefined;
try {
  const rows = options.only === "postgres" ? [] : [await upgrade("SQLite", { dataDir })];
  if (cluster) rows.push(await upgrade("PostgreSQL", { dataDir, databaseUrl: await cluster.createDatabase() }));
  printTable(["Database", "Items", "Versions", "Seconds", "MB before", "MB after", "Load average"], rows);
} finally {
  await cluster?.destroy();
  rmSync(dataDir, { recursive: true });
}
