import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { rewritten } from "../conflicts/choices";
import { problem } from "./testing/fake-server";
import { body, settle, setUp } from "./testing/scene";
import { moveToTrash, restoreFromTrash, saveCopy } from "./trash-and-copy";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe("saving", () => {
  test("a CRLF text is clean when opened, and keeps its line ends", async () => {
    const { server, replace, save, status } = setUp("one\r\ntwo\r\n");
    expect(status()).toBe("Saved as version 1");
    replace("two", "two\nthree");
    await save();
    expect(server.item.body).toBe("one\r\ntwo\r\nthree\r\n");
    expect(status()).toBe("Saved as version 2");
  });

  test("undoing an edit removes the draft, and leaves nothing to save", async () => {
    const { server, slot, replace, save } = setUp();
    replace("Monday", "Friday");
    await settle();
    expect(slot.draft.text.body).toContain("Friday");
    replace("Friday", "Monday");
    await save();
    expect([slot.draft, server.item.version]).toEqual([undefined, 1]);
  });

  test.each([5, 30, 100, 200])("with a key every %i ms, a long draft is never 300 ms behind", async (gap) => {
    const { slot, session } = setUp("word ".repeat(200_000));
    for (let keys = 1; keys * gap < 1500; keys++) {
      session.edit({ title: "x".repeat(keys) });
      await settle(gap);
      const unwritten = keys - (slot.draft?.text.title.length ?? 0);
      expect(unwritten * gap).toBeLessThan(300);
    }
  });

  test("a reload after a lost answer finds its own save, and keeps what was typed since", async () => {
    const { server, faults, open, replace, save } = setUp();
    faults.push((send) => send() && new Promise(() => {}));
    replace("Monday", "Friday");
    await save();
    replace("noon", "one");
    await settle();
    const reloaded = open();
    await settle();
    expect(reloaded.getState()).toMatchObject({ base: { version: 2 }, dirty: true, conflict: undefined });
    expect(reloaded.doc.toString()).toContain("at one");
    expect(server.item.version).toBe(2);
  });

  test.each([
    ["a 503", () => problem(503), /server is unavailable/],
    ["a 500", () => problem(500), /server is unavailable/],
    ["a hotspot's 200", () => new Response("<html>"), /server is unavailable/],
    ["a 401", () => problem(401), /signed out/],
    ["no network", () => Promise.reject(new TypeError()), /^Offline/],
  ])("after %s the save waits and is sent again", async (_, fault, words) => {
    const { slot, faults, replace, save, status } = setUp();
    faults.push(fault);
    replace("Monday", "Friday");
    await save();
    expect(status()).toMatch(words);
    expect(slot.draft.head.pending.body).toContain("Friday");
    await settle(1000);
    expect([status(), slot.draft]).toEqual(["Saved as version 2", undefined]);
  });

  test.each([400, 403, 404, 413])("a %i keeps the text and says why", async (code) => {
    const { slot, faults, session, replace, save } = setUp();
    faults.push(() => problem(code));
    replace("Monday", "Friday");
    await save();
    expect(session.getState()).toMatchObject({ dirty: true, saving: undefined, refusal: `Refused with ${code}.` });
    expect(slot.draft.text.body).toContain("Friday");
  });

  test("failing storage is reported, and does not stop a save", async () => {
    const { server, slot, session, replace, save } = setUp();
    slot.write = () => Promise.reject(new Error("full"));
    replace("Monday", "Friday");
    await settle();
    expect(session.getState().storageFailed).toBe(true);
    await save();
    expect(server.item.body).toContain("Friday");
  });
});

describe("other people's saves", () => {
  test("a clean editor follows them, and never goes back", () => {
    const { server, session, theyReplace } = setUp();
    session.noteItem(theyReplace("Monday", "Friday"));
    session.noteItem(server.versions[0]);
    expect(session.doc.toString()).toContain("Friday");
  });

  test("unsaved text and its base wait until the newer version is brought in", async () => {
    const { session, replace, theyReplace } = setUp();
    replace("noon", "one");
    session.noteItem(theyReplace("Monday", "Friday"));
    expect(session.getState()).toMatchObject({ base: { version: 1 }, newer: { version: 2 } });
    expect(session.doc.toString()).toContain("Monday");
    await session.bringIn();
    expect(session.getState()).toMatchObject({ base: { version: 2 }, newer: undefined, dirty: true });
    expect(session.doc.toString()).toMatch(/Friday.*at one/s);
  });
});

describe("a conflict", () => {
  async function conflicted(choice) {
    const parts = setUp();
    parts.replace("Monday", "Tuesday");
    parts.theyReplace("Monday", "Friday");
    await parts.save();
    const [overlap] = parts.session.getState().conflict.review.overlaps;
    if (choice) parts.session.choose({ [overlap.key]: choice(overlap) });
    return parts;
  }

  test("cannot be saved until each overlap is decided", async () => {
    const { server, session } = await conflicted();
    session.saveMerged();
    await settle();
    expect(server.item.version).toBe(2);
  });

  test.each([
    ["a choice", () => ({ keep: "mine" }), "Tuesday"],
    [
      "written wording",
      (overlap) => rewritten(overlap.conflict.mine.trim().replace("Tuesday", "Sunday"), overlap),
      "Sunday",
    ],
  ])("keeps %s through a third save", async (_, choice, day) => {
    const { server, session, theyReplace } = await conflicted(choice);
    theyReplace("noon", "one");
    session.saveMerged();
    await settle();
    expect(session.getState().conflict).toMatchObject({ mergedBefore: 2, theirs: { version: 3 } });
    session.saveMerged();
    await settle();
    expect(server.item.body).toBe(body.replace("Monday", day).replace("noon", "one"));
  });

  test("cancelled after a third save leaves the typed text", async () => {
    const { session, theyReplace } = await conflicted(() => ({ keep: "theirs" }));
    theyReplace("noon", "one");
    session.saveMerged();
    await settle();
    session.cancelConflict();
    expect([session.doc.toString(), session.getState().base.version]).toEqual([body.replace("Monday", "Tuesday"), 1]);
  });

  test("that ends in their text saves nothing", async () => {
    const { server, slot, session, status } = await conflicted(() => ({ keep: "theirs" }));
    session.saveMerged();
    await settle();
    expect([server.item.version, status(), slot.draft]).toEqual([2, "Saved as version 2", undefined]);
    expect(session.doc.toString()).toBe(server.item.body);
  });

  test("shows wording once more before a clean merge would drop it", async () => {
    const { session, replace } = await conflicted((overlap) => rewritten("Sunday", overlap));
    session.cancelConflict();
    replace("noon", "one");
    replace("Tuesday", "Monday");
    await session.bringIn();
    expect(session.getState().conflict.review.overlaps).toEqual([]);
  });

  test("takes in a key that slipped in after the refusal", async () => {
    const { server, session, replace } = await conflicted(() => ({ keep: "mine" }));
    replace("noon", "noon sharp");
    await settle();
    session.saveMerged();
    await settle();
    expect(server.item.body).toContain("noon sharp");
  });
});

describe("the trash", () => {
  test("deleting and restoring is no conflict with one's own unsaved text", async () => {
    const { session, replace, save, status } = setUp();
    replace("Monday", "Friday");
    await moveToTrash(session);
    await restoreFromTrash(session);
    await save();
    expect(status()).toBe("Saved as version 4");
  });

  test("a copy whose answer was lost is made once", async () => {
    const { server, slot, faults, session, replace } = setUp();
    replace("Monday", "Friday");
    faults.push((send) => send() && Promise.reject(new TypeError()));
    await expect(saveCopy(session)).rejects.toThrow();
    await settle();
    expect(slot.draft).toBeDefined();
    await saveCopy(session);
    expect([server.copies.length, slot.draft]).toEqual([1, undefined]);
  });
});
