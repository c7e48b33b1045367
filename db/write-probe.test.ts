import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { sqliteFile } from "./sqlite/data-folder";
import { temporaryDatabase } from "./testing/temporary";

async function probed() {
  const { database } = await temporaryDatabase();
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  return database;
}

test("any number of checks in a second cost one write", async () => {
  const database = await probed();
  const onCommit = vi.fn();
  database.onCommit(onCommit);
  for (let round = 0; round < 20; round++) await Promise.all([database.checkWritable(), database.checkWritable()]);
  expect(onCommit).toHaveBeenCalledTimes(1);
});

test("a store with room only for a tiny write is full until it has more", async () => {
  const database = await probed();
  const allowPages = (count) => database.write((tx) => sql.raw(`pragma max_page_count = ${count}`).execute(tx.sql));
  const { rows } = await sql`pragma page_count`.execute(database.sql);
  await allowPages(rows[0].page_count + 2);
  await database.checkWritable();
  const save = database.write((tx) => sql`update workspace set secret = hex(randomblob(50000))`.execute(tx.sql));
  await expect(save).rejects.toMatchObject({ reason: "full" });
  await expect(database.checkWritable()).rejects.toMatchObject({ reason: "full" });
  await allowPages(100_000);
  await database.checkWritable();
});

test("a tiny write, and a long one after it, do not make a full store healthy", async () => {
  const database = await probed();
  const { rows } = await sql`pragma page_count`.execute(database.sql);
  await database.write((tx) => sql.raw(`pragma max_page_count = ${rows[0].page_count + 2}`).execute(tx.sql));
  const save = (bytes) =>
    database.write((tx) => sql`update workspace set secret = hex(randomblob(${bytes}))`.execute(tx.sql));
  await expect(save(50_000)).rejects.toMatchObject({ reason: "full" });
  await save(8);
  const long = database.write(() => sleep(100));
  await expect(database.checkWritable()).rejects.toMatchObject({ reason: "full" });
  await long;
});

test("a store that turns read-only is noticed, and so is its return, with no other write", async () => {
  const database = await probed();
  await database.checkWritable();
  await sql`pragma query_only = on`.execute(database.sql);
  vi.advanceTimersByTime(1000);
  await expect(database.checkWritable()).rejects.toMatchObject({ reason: "down" });
  await sql`pragma query_only = off`.execute(database.sql);
  vi.advanceTimersByTime(1000);
  await database.checkWritable();
});

test.each(["write", "inTurn"])("a check does not wait for a long %s of this process", async (way) => {
  const database = await probed();
  await expect(database[way](() => database.checkWritable().then(() => "answered"))).resolves.toBe("answered");
});

test("a check does wait for a lock that something else holds", async () => {
  const { database, dataDir } = await temporaryDatabase();
  const holder = new Sqlite(sqliteFile(dataDir)).exec("begin immediate");
  onTestFinished(() => holder.close());
  const checking = database.checkWritable();
  const saving = database.write(async () => {});
  expect(await Promise.race([checking, sleep(100, "waiting")])).toBe("waiting");
  holder.exec("rollback");
  await Promise.all([checking, saving]);
});
