import { expect, test } from "vitest";
import { listLiveHeads } from "@/db/live/items";
import { appendSteps } from "@/db/live/steps";
import { findHead } from "@/db/queries/items";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { getItem } from "../reading/items";
import { addItem } from "../writing/items";
import { checkpointAll } from "./checkpoint";
import { setLive } from "./setting";

async function typedItem(database, ...steps) {
  const writer = { database, caller: localCaller };
  const ref = { collection: "documents", id: (await addItem(writer, "documents", { title: "Plan", body: "one" })).id };
  await setLive(writer, ref, [1], true);
  const [head] = await listLiveHeads(database, [(await findHead(database, ref, null)).key]);
  const typist = { item_key: head.key, caller: "local", editor: "tab", connection: "c", user_id: null, name: null };
  const rows = steps.map((body, index) => ({
    ...typist,
    count: index + 1,
    step: head.step + index + 1,
    stored_at: new Date().toISOString(),
    changes: JSON.stringify({ body }),
  }));
  await database.write((tx) => appendSteps(tx, head, rows));
  return () => getItem(database, localCaller, ref);
}

test("an item whose checkpoint fails keeps no other from its version", async () => {
  const { database } = await temporaryDatabase();
  const [key, misfit] = [
    [3, [0, "!"]],
    [99, [0, "!"]],
  ];
  const items = [await typedItem(database, key), await typedItem(database, misfit), await typedItem(database, key)];
  await expect(checkpointAll(database)).rejects.toThrow(/wrong length/);
  expect((await Promise.all(items.map((read) => read()))).map(({ body }) => body)).toEqual(["one!", "one", "one!"]);
});
