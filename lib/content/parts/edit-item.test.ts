import { expect, test } from "vitest";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller as caller } from "@/lib/access/caller";
import { getItem } from "../reading/items";
import { addItem, saveItem } from "../writing/items";
import { applyEdits } from "./apply-edits";
import { editItem } from "./edit-item";

const ref = { collection: "documents", id: 1 };

/** Someone saves `rival` while the edit is first worked out, which under the write lock would never end. */
async function overtaken(rival, request) {
  const { database } = await temporaryDatabase();
  const writer = { database, caller };
  await addItem(writer, "documents", { title: "Plan", body: "Monday" });
  const workers = {
    async applyEdits(task) {
      if (task.current === "Monday") await saveItem(writer, ref, { version: 1 }, { body: rival });
      return applyEdits(task);
    },
  };
  const edits = [{ op: "replace", old: "Monday", new: "Friday" }];
  const problem = await editItem(writer, workers, ref, { edits, ...request }).then(
    () => "none",
    ({ problem }) => problem,
  );
  return [problem, (await getItem(database, caller, ref)).body];
}

test("an edit that is overtaken is worked out again, and its guards are checked again", async () => {
  expect(await overtaken("On Monday")).toEqual(["none", "On Friday"]);
  expect(await overtaken("Monday or Monday")).toEqual(["conflict", "Monday or Monday"]);
  expect(await overtaken("On Monday", { ifMatch: [1] })).toEqual(["precondition-failed", "On Monday"]);
});
