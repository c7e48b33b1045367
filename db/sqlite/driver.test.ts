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

test("a long read is of one moment, while writes pass it and later reads see them", async () => {
  const { database } = await temporaryDatabase();
  await sql`create table notes as
    with recursive ids (id) as (select 1 union all select id + 1 from ids limit 400000)
    select id, 0 as writes from ids`.execute(database.sql);
  let isReading = true;
  const reading = readInSteps(database, sql`select writes from notes`).finally(() => {
    isReading = false;
  });
  const later = [];
  while (isReading) {
    await database.write((tx) => sql`update notes set writes = writes + 1 where rowid in (1, 400000)`.execute(tx.sql));
    later.push(readInSteps(database, sql`select writes from notes where rowid = 1`));
  }
  const rows = await reading;
  expect([rows.length, rows.at(-1)]).toEqual([400_000, rows[0]]);
  expect(rows[0].writes).toBeLessThan(later.length);
  for (const [before, [{ writes }]] of (await Promise.all(later)).entries()) expect(writes).toBeGreaterThan(before);
});
