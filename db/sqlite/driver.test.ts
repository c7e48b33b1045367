import { sql } from "kysely";
import { expect, test } from "vitest";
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
