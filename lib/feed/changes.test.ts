import { expect, test } from "vitest";
import { insertChange } from "@/db/queries/changes";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { pollChanges } from "./changes";

test("a poll through a long run of hidden changes lets other work in", async () => {
  const { database } = await temporaryDatabase();
  await database.write(async (tx) => {
    for (let version = 1; version <= 1200; version++) {
      await insertChange(tx, { collection: "documents", id: 0 }, version, false);
    }
  });
  let otherWorkRan = false;
  setImmediate(() => {
    otherWorkRan = true;
  });
  expect(await pollChanges(database, localCaller, undefined, 50)).toEqual({ items: [], next: "1200" });
  expect(otherWorkRan).toBe(true);
});
