import { expect, test } from "vitest";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller as caller } from "@/lib/access/caller";
import { merge } from "@/lib/workers/merge-task";
import { changeItem } from "../writing/change-item";
import { createItem } from "../writing/create-item";
import { saveMerge } from "./merge-item";

test("a merge that lost a race keeps only its own item waiting, and then wins", async () => {
  const { database } = await temporaryDatabase();
  const create = () => database.write((tx) => createItem(tx, caller, "documents", { title: "Old", body: "Old" }));
  const { ref } = await create();
  const retitle = (title) =>
    database.write((tx) => changeItem(tx, caller, ref, { action: "edited", base: "any", title }));
  const rivals = [];
  const workers = {
    async merge(sides) {
      rivals.push(retitle(`Rival ${rivals.length + 1}`));
      // Under the write lock, this would never end.
      await create();
      return merge(sides);
    },
  };
  const outcome = await saveMerge({ database, caller }, workers, ref, { base_version: 1, body: "Mine" });
  expect(outcome.item).toMatchObject({ version: 3, title: "Rival 1", body: "Mine" });
  expect((await Promise.all(rivals)).map(({ item }) => item.version)).toEqual([2, 4]);
});
