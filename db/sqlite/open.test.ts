import { sql } from "kysely";
import { expect, test } from "vitest";
import { temporaryDatabase } from "../testing/temporary";

test("a commit is flushed through the drive's cache", async () => {
  const { database } = await temporaryDatabase();
  const { rows } = await database.write((tx) =>
    sql`select * from pragma_synchronous, pragma_fullfsync`.execute(tx.sql),
  );
  expect(rows).toEqual([{ synchronous: 2, fullfsync: 1 }]);
});
