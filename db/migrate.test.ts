import { readdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { migrate } from "./migrate";
import { migrations } from "./migrations";
import { temporaryDatabase } from "./testing/temporary";

function nextMigration(apply) {
  migrations["9000-next"] = apply;
  onTestFinished(() => delete migrations["9000-next"]);
}

test("a new workspace needs no backup, and a later migration takes one first", async () => {
  const { database, dataDir } = await temporaryDatabase();
  expect(readdirSync(dataDir)).not.toContain("backups");
  nextMigration((tx) => sql`update workspace set id = 'migrated'`.execute(tx.sql));
  const before = await database.sql.selectFrom("workspace").select("id").execute();
  await migrate(database);
  await migrate(database);

  const backups = readdirSync(join(dataDir, "backups"));
  expect(backups).toEqual([expect.stringMatching(/^before-9000-next-.*\.db$/)]);
  const backup = new Sqlite(join(dataDir, "backups", backups[0]));
  expect(backup.prepare("select id from workspace").all()).toEqual(before);
  backup.close();
  expect(await database.sql.selectFrom("workspace").select("id").execute()).toEqual([{ id: "migrated" }]);
});

test("a migration that fails leaves nothing behind", async () => {
  const { database, dataDir } = await temporaryDatabase();
  nextMigration(async (tx) => {
    await sql`drop table revisions`.execute(tx.sql);
    throw new Error("halfway");
  });
  await expect(migrate(database)).rejects.toThrow("halfway");
  expect(await database.dialect.hasTable(database, "revisions")).toBe(true);
  expect(readdirSync(join(dataDir, "backups"))).toEqual([]);
});
