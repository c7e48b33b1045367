import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { treeRows } from "./rows";
import { TreeStore } from "./tree-store";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const limit = 4;
const nameOf = (number) => String(number).padStart(3, "0");

/** One folder on a server that pages as /tree does. */
function setUp(numbers) {
  const held = new Set(numbers);
  const read = vi.fn(async (_, { cursor, around }) => {
    const names = [...held].map(nameOf).sort();
    const count = (test) => names.filter(test).length;
    const [side, at] = cursor?.split(" ") ?? [];
    let from = around ? Math.max(count((name) => name < around) - limit / 2, 0) : count((name) => name <= at);
    let to = from + limit;
    if (side === "before") [from, to] = [Math.max(count((name) => name < at) - limit, 0), count((name) => name < at)];
    const page = names.slice(from, to);
    return {
      items: page.map((name) => ({
        kind: "item",
        name,
        path: name,
        collection: "documents",
        id: +name,
        title: name[2],
        version: 1,
      })),
      previous: side === "after" || from > 0 ? `before ${page[0]}` : null,
      next: page.length > 0 && (side === "before" || to < names.length) ? `after ${page.at(-1)}` : null,
    };
  });
  const store = new TreeStore(read);
  const rows = (folders = {}) => treeRows({ ...store.getState(), ...store, expanded: [], empty: [], ...folders });
  const paths = (folders) => rows(folders).map((row) => row.entry?.path ?? row.note);
  return { held, read, store, rows, paths };
}

const upTo = (count) => Array.from({ length: count }, (_, number) => number);

test("whatever changed and wherever one looked, no row repeats and looking at all of it shows the folder", async () => {
  const number = fc.nat(40);
  const step = fc.tuple(fc.constantFrom("toggle", "toggle", "look", "look", "reveal"), number);
  const property = fc.asyncProperty(
    fc.array(number, { size: "large" }),
    fc.array(step, { size: "medium" }),
    async (numbers, steps) => {
      const { held, store, rows, paths } = setUp(numbers);
      for (const [action, number] of steps) {
        if (action === "toggle") {
          if (!held.delete(number)) held.add(number);
          store.refresh();
        } else if (action === "look") await store.load("", rows()[number % rows().length].page);
        else await store.reveal({ kind: "item", key: `/documents/${number}`, path: nameOf(number) });
        const shown = rows().flatMap(({ entry }) => entry?.path ?? []);
        expect(shown).toEqual([...new Set(shown)].sort());
      }
      for (let before = undefined; before !== store.getState(); ) {
        before = store.getState();
        for (const { page } of rows()) await store.load("", page);
      }
      expect(paths()).toEqual(held.size > 0 ? [...held].map(nameOf).sort() : ["empty"]);
      for (const { entry } of rows().filter(({ entry }) => entry)) {
        expect(store.titles.isShared(entry)).toBe([...held].filter((other) => other % 10 === entry.id % 10).length > 1);
      }
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 120 });
});

test("an entry far down a long folder is reached in one read", async () => {
  const { read, store, paths } = setUp(upTo(900));
  await store.reveal({ kind: "item", key: "/documents/700", path: "700" });
  expect(paths()).toEqual(["loading", "698", "699", "700", "701", "loading"]);
  expect(read).toHaveBeenCalledTimes(1);
});

test("a minute of changes starts few rounds, and the last change is not missed", async () => {
  const { store } = setUp([]);
  for (let change = 0; change < 10_000; change++) {
    store.noteChange();
    await vi.advanceTimersByTimeAsync(6);
  }
  const { round } = store.getState();
  expect(round).toBeLessThan(25);
  await vi.runAllTimersAsync();
  expect(store.getState().round).toBe(round + 1);
});

test("a failed read keeps the rows, and is tried again after a pause", async () => {
  const { read, held, store, paths } = setUp([1]);
  await store.load("", 0);
  held.add(2);
  store.refresh();
  read.mockRejectedValueOnce(new Error("Offline"));
  for (const _ of upTo(3)) await store.load("", 0);
  expect(paths()).toEqual(["001"]);
  await vi.runAllTimersAsync();
  await store.load("", 0);
  expect(paths()).toEqual(["001", "002"]);
});

test("empty folders stand among the others, with the folders above them", async () => {
  const { store, paths } = setUp([1]);
  await store.load("", 0);
  expect(paths({ empty: ["b10/inner", "B9", "b9/x"] })).toEqual(["B9", "b10", "001"]);
});
