import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { expect, test } from "../support/fixtures";
import { apiAt } from "../support/http";
import { expectAnswers, loadReleased } from "../support/released";

const stalledMigration = "0007-items";

/** Keeps the upgrade from getting past that migration's last statement. Returns a way to stop doing so. */
const stallers = {
  async sqlite(workspace) {
    const forever = "with recursive count (n) as (select 1 union all select n + 1 from count) select max(n) from count";
    // It first writes more than the cache holds, so that the unfinished work reaches the disk.
    await workspace.query(`
      create trigger stall before insert on migrations when new.name = '${stalledMigration}' begin
        insert into migrations values ('filler', zeroblob(140000000));
        select (${forever});
      end`);
    return () => workspace.query("drop trigger stall");
  },
  async postgres(workspace) {
    const rival = new pg.Client(workspace.env.DATABASE_URL);
    await rival.connect();
    await rival.query(`begin; insert into migrations values ('${stalledMigration}', '')`);
    return () => rival.end();
  },
};

const tableNames = {
  sqlite: "select name from sqlite_schema where type = 'table' order by 1",
  postgres: "select tablename as name from pg_tables where schemaname = 'public' order by 1",
};

async function everyRow(workspace, database) {
  const tables = {};
  for (const { name } of await workspace.query(tableNames[database])) {
    if (name !== "search_terms" || database === "postgres")
      tables[name] = await workspace.query(`select * from ${name}`);
  }
  return tables;
}

test("an upgrade that is killed changes nothing, and the next start completes it", async ({ workspace, database }) => {
  const recorded = await loadReleased(workspace);
  const before = await everyRow(workspace, database);
  const release = await stallers[database](workspace);

  const killed = workspace.launch(["serve"]);
  await killed.printed(/Moving revisions: 100%.*Moving changes: 100%/s);
  if (database === "sqlite") await expect.poll(() => statSync(`${workspace.file}-wal`).size).toBeGreaterThan(1e6);
  await killed.stop("SIGKILL");
  await release();
  expect(await everyRow(workspace, database)).toEqual(before);

  const backups = join(workspace.dataDir, "backups");
  // What a kill during the backup would have left.
  if (database === "sqlite") writeFileSync(join(backups, `${readdirSync(backups)[0]}.1.partial`), "");
  const { api, output } = await workspace.serve();
  expect(output.stderr).toMatch(/^Upgrading the database.*The database is upgraded\.\n$/ms);
  await expectAnswers(api, recorded);
  if (database === "sqlite") expect(readdirSync(backups).filter((name) => !name.endsWith(".db"))).toEqual([]);
});

test("an upgrade waits for a lock longer than a write would", async ({ workspace, database }) => {
  const { people } = await loadReleased(workspace);
  const holder = database === "sqlite" ? new Sqlite(workspace.file).exec("begin immediate") : undefined;
  const release = holder ? () => holder.close() : await stallers.postgres(workspace);
  const server = workspace.launch(["serve"]);
  await server.printed(/Waiting to upgrade/);
  await release();
  const [, url] = await server.printed(/running at (\S+)\n/);
  expect((await apiAt(url).withToken(people.writer.token).get("/documents/1")).body.version).toBe(72);
});
