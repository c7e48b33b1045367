import { sql } from "kysely";
import { expect, test } from "vitest";
import { insertChange, lastChangeSeq } from "./queries/changes";
import { temporaryDatabase } from "./testing/temporary";

const record = (tx, id) =>
  insertChange(tx, { key: null, version: id, state: "live" }, { action: "edited", by: { userId: null, name: null } });

const recorded = async ({ sql }) =>
  (await sql.selectFrom("changes").select("version").orderBy("seq").execute()).map(({ version }) => version);

test("SQLite runs in WAL mode and flushes every commit", async () => {
  const { database } = await temporaryDatabase();
  const settings = sql`select * from pragma_journal_mode, pragma_synchronous`;
  expect((await database.write((tx) => settings.execute(tx.sql))).rows).toEqual([
    { journal_mode: "wal", synchronous: 2 },
  ]);
});

test("writes that wait together share a commit, and nobody reads them before it", async () => {
  const { database } = await temporaryDatabase();
  const seenFromOutside = await Promise.all(
    [1, 2, 3].map((id) => database.write((tx) => record(tx, id).then(() => lastChangeSeq(database)))),
  );
  expect(seenFromOutside.slice(0, 2)).toEqual([0, 0]);
  expect(await recorded(database)).toEqual([1, 2, 3]);
});

test("a write that fails keeps nothing, and does not touch the others of its group", async () => {
  const { database } = await temporaryDatabase();
  const runs = [];
  const write = (id) =>
    database.write(async (tx) => {
      runs.push(id);
      await record(tx, id);
      if (id % 2 === 0) throw new Error(`failed ${id}`);
      return id;
    });
  const results = await Promise.allSettled([1, 2, 3, 4, 6, 7].map(write));
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([
    1,
    "failed 2",
    3,
    "failed 4",
    "failed 6",
    7,
  ]);
  expect(await recorded(database)).toEqual([1, 3, 7]);
  expect(runs).toEqual([1, 2, 3, 4, 6, 7]);
});

test("when the database drops a group's transaction, only the write that caused it fails", async () => {
  const { database } = await temporaryDatabase();
  const dropping = (tx) => sql`insert or rollback into workspace select * from workspace`.execute(tx.sql);
  const works = [(tx) => record(tx, 1), dropping, (tx) => record(tx, 3)];
  const results = await Promise.allSettled(works.map((work) => database.write(work)));
  expect(results.map(({ reason }) => reason?.message)).toEqual([undefined, expect.stringMatching(/UNIQUE/), undefined]);
  expect(await recorded(database)).toEqual([1, 3]);
});

test("a failure is reported only once the writes that caused it are durable", async () => {
  const { database } = await temporaryDatabase();
  const first = database.write((tx) => record(tx, 1));
  const second = database.write(async (tx) => {
    if ((await lastChangeSeq(tx)) > 0) throw new Error("too late");
  });
  expect(await second.catch(() => recorded(database))).toEqual([1]);
  await first;
});
