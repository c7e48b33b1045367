import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { review } from "../conflicts/review";
import { body, settle, setUp } from "./testing/scene";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each(["save", "bringIn"])("a merge that fails on %s says so, keeps the text and can be retried", async (act) => {
  const reviewer = vi.fn().mockRejectedValue(new Error("Loading chunk 7 failed."));
  const { server, session, replace, theyReplace } = setUp(body, { reviewer });
  replace("Monday", "Friday");
  theyReplace("noon", "one");
  session.noteItem(server.item);
  await session[act]();
  await settle();
  expect(session.getState().conflict).toMatchObject({ failed: true, review: undefined });
  expect([session.doc.toString(), server.item.version]).toEqual([body.replace("Monday", "Friday"), 2]);

  reviewer.mockImplementation(async (sides) => review(sides));
  await session.openConflict(session.getState().conflict);
  expect(session.getState().conflict.failed).toBe(false);
  session.saveMerged();
  await settle();
  expect(server.item.body).toBe(body.replace("Monday", "Friday").replace("noon", "one"));
});
