import { sql } from "kysely";
import { expect, test } from "vitest";
import { readInSteps } from "../in-steps";
import { lastChangeSeq } from "../queries/changes";
import { temporaryDatabase } from "../testing/temporary";

test("a read passes a long transaction, and sees nothing of it", async () => {
  const { database } = await temporaryDatabase();
  await sql`create table notes (text)`.execute(database.sql);
  const notes = async () => (await sql`select text from notes`.execute(database.sql)).rows;
  let seen = null;
  await database.write(async (tx) => {
    await sql`insert into notes values ('new')`.execute(tx.sql);
    setImmediate(async () => {
      seen = await notes();
    });
    for (let left = 1_000_000; left > 0 && !seen; left--) await lastChangeSeq(tx);
  });
  expect(seen).toEqual([]);
  expect(await notes()).toEqual([{ text: "new" }]);
});

test("a long read is of one moment, while a write and a later read pass it", async () => {
  const { database } = await temporaryDatabase();
  await sql`create table notes as
    with recursive ids (id) as (select 1 union all select id + 1 from ids limit 200000)
    select id, 'old' as text from ids`.execute(database.sql);
  const last = sql`select text from notes where rowid = 200000`;
  const reading = readInSteps(database, sql`select text from notes`);
  const passing = database
    .write((tx) => sql`update notes set text = 'new' where rowid = 200000`.execute(tx.sql))
    .then(() => readInSteps(database, last));
  expect(await Promise.race([passing, reading.then(() => "too late")])).toEqual([{ text: "new" }]);
  const rows = await reading;
  expect([rows.length, rows.at(-1)]).toEqual([200_000, { text: "old" }]);
});
