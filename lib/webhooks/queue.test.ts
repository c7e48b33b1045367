import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryDatabase } from "@/db/testing/temporary";
import { insertWebhook } from "@/db/webhooks/webhooks";
import { localCaller } from "@/lib/access/caller";
import { changeItem } from "@/lib/content/writing/change-item";
import { addItem } from "@/lib/content/writing/items";
import { webhookEventNames } from "@/lib/contract/webhook-events";
import { followToEnd } from "@/lib/followers/steps";
import { addComment } from "@/lib/review/comments/writing";
import { claim, settle } from "./attempts";
import { webhooksFollower } from "./follower";
import { getDeliveries } from "./log";
import { newSigningSecret } from "./messages";

// The queue under a clock of the test's own. Nothing is sent.

async function workspace() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { database } = await temporaryDatabase();
  await addItem({ database, caller: localCaller }, "documents", { title: "Notes" });
  const settings = { url: "", origin: "", folder: "", format: "json", events: JSON.stringify(webhookEventNames) };
  const row = { id: "hook", version: 1, active: 1, since_seq: 1, secret: newSigningSecret(), created_at: "" };
  await database.write((tx) => insertWebhook(tx, { ...settings, ...row }));
  const ref = { collection: "documents", id: 1 };
  const save = (edit) =>
    database.write((tx) => changeItem(tx, localCaller, ref, { action: "edited", base: "any", ...edit }));
  return {
    save,
    comment: (text) => addComment({ database, caller: localCaller }, undefined, ref, { text }),
    type: (name, edit) => save({ provenance: { sitting: 2, typists: [name] }, ...edit }),
    log: async () => (await getDeliveries(database, localCaller, "hook", { limit: 50 })).items,
    /** What is sent after that many seconds. */
    async after(seconds, result = { status: 200, error: null }) {
      await followToEnd(database, webhooksFollower);
      vi.advanceTimersByTime(seconds * 1000);
      const sent = [];
      for (;;) {
        const attempt = await database.write((tx) => claim(tx, "hook"));
        if (!attempt) return sent;
        expect(await database.write((tx) => claim(tx, "hook"))).toBeUndefined();
        sent.push(JSON.parse(attempt.message.body));
        await database.write((tx) => settle(tx, attempt, result));
      }
    },
  };
}

test("a sitting is one delivery once it is quiet, and a program's write in between is another", async () => {
  const { type, save, after } = await workspace();
  await type("Ada", { title: "Agenda" });
  expect(await after(100)).toEqual([]);
  await save({ provenance: { token_name: "CI" } });
  await type("Bo");
  await type("Ada");
  expect(await after(100)).toMatchObject([{ data: { version: 3, token_name: "CI", typists: [] } }]);
  expect(await after(21)).toMatchObject([
    { type: "item.edited", data: { version: 5, typists: ["Ada", "Bo"], path: "Agenda.md", previous_path: "Notes.md" } },
  ]);
  await type("Cy");
  expect(await after(121)).toMatchObject([{ data: { version: 6, typists: ["Cy"] } }]);
});

test("a comment is sent at once, and does not cut a sitting short", async () => {
  const { type, comment, after } = await workspace();
  await type("Ada");
  await comment("Nice");
  await type("Bo");
  expect(await after(1)).toMatchObject([{ type: "comment.created", data: { typists: [], comment: { text: "Nice" } } }]);
  expect(await after(121)).toMatchObject([{ type: "item.edited", data: { typists: ["Ada", "Bo"] } }]);
});

test("a sitting that never goes quiet is sent each half hour", async () => {
  const { type, after } = await workspace();
  const minutes = [];
  for (let minute = 1; minute <= 65; minute++) {
    await type("Ada");
    if ((await after(60)).length > 0) minutes.push(minute);
  }
  expect(minutes).toEqual([30, 60]);
});

test("a deletion does not overtake the sitting before it", async () => {
  const { type, save, after } = await workspace();
  await type("Ada");
  await after(1);
  await save({ action: "trashed" });
  expect((await after(0)).map(({ type }) => type)).toEqual(["item.edited", "item.trashed"]);
});

const refused = { status: 500, error: "No" };

test("a delivery is given up after ten attempts, and holds up no later one", async () => {
  const { save, after, log } = await workspace();
  await save({});
  await after(0, refused);
  await save({});
  expect(await after(1)).toMatchObject([{ data: { version: 3 } }]);
  for (let hours = 0; hours < 48; hours += 2) await after(2 * 3600, refused);
  expect(await log()).toMatchObject([{ state: "delivered" }, { state: "failed", attempts: 10 }]);
});

test("a dead receiver is called rarely, and gets everything in order when it is back", async () => {
  const { save, after } = await workspace();
  for (let count = 0; count < 30; count++) await save({});
  let calls = 0;
  for (let minute = 0; minute < 60; minute++) calls += (await after(60, refused)).length;
  expect(calls).toBeLessThan(25);
  const versions = (await after(300)).map(({ data }) => data.version);
  expect(versions).toHaveLength(30);
  expect(versions.slice(1)).toEqual(versions.slice(1).sort((a, b) => a - b));
});
