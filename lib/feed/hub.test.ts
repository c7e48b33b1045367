import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { createItem } from "@/lib/content/writing/create-item";
import { Hub } from "./hub";

const newListener = () => ({ caller: localCaller, reached: vi.fn(), end() {} });

test("a commit and the last stream's end, both during one poll, leave the hub working for the next stream", async () => {
  const { database } = await temporaryDatabase();
  const save = () => database.write((tx) => createItem(tx, localCaller, "documents", { title: "Item", body: "" }));
  const first = newListener();
  const stillAdmitted = vi.fn(async () => () => true);
  stillAdmitted.mockImplementationOnce(async () => {
    await save();
    hub.remove(first);
    return () => true;
  });
  const hub = new Hub(database, { stillAdmitted }, expect.unreachable);
  onTestFinished(() => hub.close());
  hub.add(first);
  await vi.waitFor(() => expect(first.reached).toHaveBeenCalled(), 5000);

  const second = newListener();
  hub.add(second);
  await save();
  await vi.waitFor(() => expect(second.reached).toHaveBeenCalledWith(2), 5000);
  hub.remove(second);
}, 20_000);

test("however many listen, one who loses access after a change is soon ended", async () => {
  const { database } = await temporaryDatabase();
  await database.write((tx) => createItem(tx, localCaller, "documents", { title: "Item", body: "" }));
  let isAdmitted = true;
  const hub = new Hub(database, { stillAdmitted: async () => () => isAdmitted }, expect.unreachable);
  onTestFinished(() => hub.close());
  for (let count = 0; count < 30_000; count++) {
    const listener = { caller: localCaller, reached() {}, end: () => hub.remove(listener) };
    hub.add(listener);
  }
  const last = { caller: localCaller, reached: () => (isAdmitted = false), end: () => hub.remove(last) };
  hub.add(last);
  await vi.waitFor(() => expect(hub.size).toBe(0), 8000);
}, 20_000);
