import { expect, test } from "vitest";
import { insertChange } from "@/db/queries/changes";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { createItem } from "@/lib/content/writing/create-item";
import { pollChanges } from "./changes";

const stranger = { ...localCaller, userId: "stranger" };

test("a poll through a long run of hidden changes lets other work in", async () => {
  const { database } = await temporaryDatabase();
  await database.write(async (tx) => {
    const { item } = await createItem(tx, localCaller, "documents", { title: "Hidden", visibility: "private" });
    for (let version = 2; version <= 1200; version++) {
      await insertChange(tx, { ...item, version }, { action: "edited", by: localCaller });
    }
  });
  let otherWorkRan = false;
  setImmediate(() => {
    otherWorkRan = true;
  });
  expect(await pollChanges(database, stranger, undefined, 50)).toEqual({ items: [], next: "1200" });
  expect(otherWorkRan).toBe(true);
});
