import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { body, settle, setUp } from "./testing/scene";
import { moveToTrash, saveCopy } from "./trash-and-copy";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const path = "guides/Plan.md";

test("a move is adopted under unsaved text, in the draft too", async () => {
  const { server, session, slot, replace, save } = setUp();
  replace("noon", "one");
  session.noteItem(server.write({ path }));
  await settle();
  expect(session.getState()).toMatchObject({ dirty: true, newer: undefined, base: { version: 2 } });
  expect(slot.draft.head.base.version).toBe(2);
  await save();
  expect(server.item).toMatchObject({ version: 3, path, body: body.replace("noon", "one") });
});

test("a save that meets a move is sent again, without what was typed since", async () => {
  const { server, session, replace, status } = setUp();
  replace("noon", "one");
  server.write({ path });
  session.save();
  replace("Monday", "Friday");
  await settle();
  expect(server.item).toMatchObject({ version: 3, path, body: body.replace("noon", "one") });
  expect(status()).toBe("Unsaved changes");
  expect(session.doc.toString()).toContain("Friday");
});

test.each(["mine", "theirs"])("a move while the dialog is open asks nothing more after keeping %s", async (keep) => {
  const { server, session, replace, theyReplace, save, status } = setUp();
  replace("noon", "one");
  theyReplace("noon", "two");
  await save();
  server.write({ path });
  session.choose({ [session.getState().conflict.review.overlaps[0].key]: { keep } });
  session.saveMerged();
  await settle();
  expect(status()).toBe(`Saved as version ${server.item.version}`);
  expect(server.item).toMatchObject({ path, body: body.replace("noon", keep === "mine" ? "one" : "two") });
});

test("a delete that meets a move goes through", async () => {
  const { server, session } = setUp();
  server.write({ path });
  expect(await moveToTrash(session)).toBe(true);
  expect(server.deleted).toBe(true);
});

test("a copy lands in the item's folder", async () => {
  const { server, session } = setUp();
  session.noteItem(server.write({ path }));
  await saveCopy(session);
  expect(server.copies).toMatchObject([{ folder: "guides" }]);
});

test("a draft whose base has no path learns it from the server", async () => {
  const { server, session, slot, open, replace } = setUp();
  replace("noon", "one");
  await session.storeDraft();
  delete slot.draft.head.base.path;
  const reopened = open();
  expect(reopened.getState().base.path).toBe("");
  reopened.noteItem(server.item);
  expect(reopened.getState()).toMatchObject({ dirty: true, base: { path: "Plan.md" } });
});
