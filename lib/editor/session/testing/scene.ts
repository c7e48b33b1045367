import { vi } from "vitest";
import { docOf } from "@/lib/live/text/doc";
import { statusOf } from "../status";
import { FakeServer, memorySlot, openSession } from "./fake-server";

export const settle = (milliseconds = 100) => vi.advanceTimersByTimeAsync(milliseconds);
export const body = "Meet on Monday.\n\nBring the plans.\n\nLunch is at noon.\n";

/** One editor on a fake server. Needs fake timers. */
export function setUp(text = body, dependencies = {}) {
  const server = new FakeServer({ title: "Plan", body: text });
  const slot = memorySlot();
  /** Each stands in for the network on one request. */
  const faults = [];
  const fetch = async (url, init) => (faults.shift() ?? ((send) => send()))(() => server.handle(url, init), init);
  const open = () => openSession({ fetch, slot, item: server.item, ...dependencies });
  const session = open();
  const replace = (old, text) => session.edit({ doc: docOf(session.doc.toString().replace(old, text)) });
  const theyReplace = (old, text) => server.write({ body: server.item.body.replace(old, text) });
  const save = () => {
    session.save();
    return settle();
  };
  const status = () => statusOf(session.getState(), "live").text;
  return { server, slot, faults, open, session, replace, theyReplace, save, status };
}
