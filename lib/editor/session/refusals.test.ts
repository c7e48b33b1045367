import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { body, settle, setUp } from "./testing/scene";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const proxy = (status) => () => new Response("<html>", { status });
const offline = () => Promise.reject(new TypeError());

describe("a proxy", () => {
  test.each([400, 401, 403, 404, 405, 413, 431])("ends a save with its own %i, and the next works", async (code) => {
    const { server, slot, faults, session, replace, save, status } = setUp();
    faults.push(proxy(code));
    replace("Monday", "Friday");
    await save();
    await settle(60_000);
    expect([status(), server.item.version, slot.draft.head.pending]).toEqual(["Not saved", 1, undefined]);
    expect(session.getState().refusal).toContain(`HTTP ${code}`);
    await save();
    expect(status()).toBe("Saved as version 2");
  });

  test("is not blamed for later edits, once the refused ones are taken back", async () => {
    const { faults, replace, save, status } = setUp();
    faults.push(proxy(413));
    replace("Monday", "Friday");
    await save();
    replace("Friday", "Monday");
    replace("noon", "one");
    expect(status()).toBe("Unsaved changes");
  });

  test.each([408, 429, 502])("only delays a save with a %i", async (code) => {
    const { faults, replace, save, status } = setUp();
    faults.push(proxy(code));
    replace("Monday", "Friday");
    await save();
    await settle(1000);
    expect(status()).toBe("Saved as version 2");
  });

  test("refuses the save that a draft is stuck on, and the shortened text behind it is saved", async () => {
    const { server, slot, faults, open } = setUp();
    const pending = { key: "stuck", title: "Plan", body: "Far too long" };
    const text = { title: "Plan", body: "Short", choices: {}, saveAgain: true, typedAt: 0 };
    slot.draft = { head: { base: server.item, pending }, text };
    faults.push(proxy(413));
    open();
    await settle();
    expect([server.item.version, server.item.body, slot.draft]).toEqual([2, "Short", undefined]);
  });

  test("that hangs up on a long text does not hold up a shorter one", async () => {
    const { server, faults, replace, save } = setUp();
    const hangUpOnLong = (send, { body }) => (body?.includes("very long") ? offline() : send());
    faults.push(...Array(50).fill(hangUpOnLong));
    replace("Monday", "a very long day");
    await save();
    replace("a very long day", "Friday");
    await save();
    await settle(30_000);
    expect(server.item).toMatchObject({ version: 2, body: body.replace("Monday", "Friday") });
  });
});

describe("a save that is refused late", () => {
  async function delayed(dependencies) {
    const scene = setUp(body, dependencies);
    scene.faults.push(offline);
    scene.replace("Monday", "Tuesday");
    await scene.save();
    scene.theyReplace("Monday", "Friday");
    return scene;
  }

  test("opens nothing if the person has typed on, until they save again", async () => {
    const { session, replace, save, status } = await delayed();
    replace("noon", "one");
    await settle(2000);
    expect(session.getState()).toMatchObject({ conflict: undefined, overtaken: true, newer: { version: 2 } });
    expect(status()).toBe("Not saved");
    await save();
    expect(session.getState()).toMatchObject({ conflict: { kind: "edited" }, overtaken: false });
  });

  test.each([true, false])("asks unless they are typing in another field (%s)", async (typing) => {
    const { session } = await delayed({ isTyping: () => typing });
    await settle(2000);
    expect(session.getState().conflict === undefined).toBe(typing);
  });
});
