import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { hasUnsavedWork } from "./state";
import { statusOf } from "./status";
import { FakeServer } from "./testing/fake-server";
import { SimulatedEditor, typedWords } from "./testing/simulated-editor";

const seeds = Number(process.env.SIMULATION_SEEDS ?? 25);
const steps = 400;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function createWorld(seed, seen) {
  let random = seed * 7919;
  let words = 0;
  const owed = new Set();
  const body = Array.from({ length: 8 }, (_, n) => `Paragraph ${n} opens here. It ends with number ${n}.\n`).join("\n");
  return {
    seen,
    owed,
    calm: false,
    path: "Plan.md",
    collection: seed % 2 ? "documents" : "articles",
    server: new FakeServer({ title: "Plan", body }),
    pick(count) {
      random = (random * 48271) % 2147483647;
      return random % Math.max(1, count);
    },
    newWord() {
      owed.add(`w${++words}`);
      return `w${words}`;
    },
    discard(dropped) {
      for (const word of dropped) owed.delete(word);
    },
  };
}

const actions = [
  [30, (editor) => editor.type()],
  [18, (editor) => editor.session.save()],
  [20, (editor) => editor.decide()],
  [14, (editor) => editor.hearNews()],
  [5, (editor) => void editor.session.bringIn()],
  [6, (editor) => editor.reload()],
  [5, (editor) => editor.toggleNetwork()],
  [4, (editor) => editor.move()],
  [1, (editor) => editor.discard()],
  [1, (editor) => editor.trash()],
].flatMap(([weight, action]) => Array(weight).fill(action));

function missingWords(world, texts) {
  const present = new Set(texts.flatMap(({ title, body }) => typedWords(`${title} ${body}`)));
  return [...world.owed].filter((word) => !present.has(word));
}

function expectTruthfulStatus(editor, { server }) {
  if (statusOf(editor.state, "live").tone !== "saved") return;
  const { title, body } = server.versions[editor.state.base.version - 1];
  expect(editor.text).toBe(`${title} ${body}`);
}

async function simulate(seed, seen) {
  const world = createWorld(seed, seen);
  const editors = [..."ABCDE"].map((name) => new SimulatedEditor(name, world));
  for (let step = 0; step < steps; step++) {
    await actions[world.pick(actions.length)](editors[world.pick(editors.length)]);
    await vi.advanceTimersByTimeAsync(50 + world.pick(600));
    const drafts = editors.flatMap(({ slot }) => slot.draft?.text ?? []);
    expect(missingWords(world, [world.server.item, ...drafts]), `seed ${seed}, step ${step}`).toEqual([]);
    expect(world.server.item.path, "no save undoes a move").toBe(world.path);
    for (const editor of editors) expectTruthfulStatus(editor, world);
  }

  // The network mends, and everyone saves what they hold.
  world.calm = true;
  for (const editor of editors) {
    editor.online = true;
    for (let round = 0; round < 10 && hasUnsavedWork(editor.state); round++) {
      if (editor.state.missing) editor.restore();
      else if (editor.state.conflict) editor.decide();
      else editor.session.save();
      await vi.advanceTimersByTimeAsync(40_000);
    }
  }
  expect(
    editors.flatMap(({ slot }) => slot.draft ?? []),
    `seed ${seed}`,
  ).toEqual([]);
  expect(missingWords(world, [world.server.item]), `seed ${seed}`).toEqual([]);
  vi.clearAllTimers();
}

test("every word that five editors type is saved, in a draft, or discarded by choice", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= seeds; seed++) await simulate(seed, seen);
  const hazards = [
    "answer lost",
    "repeated",
    "503",
    "hangs",
    "reload during a save",
    "move during a save",
    "third save",
    "trashed",
    "not-deleted",
  ];
  const decisions = ["mine", "theirs", "both", "written"];
  expect([...seen]).toEqual(expect.arrayContaining([...hazards, "refused while typing", ...decisions]));
  expect(seen).not.toContain("nothing to decide");
}, 600_000);
