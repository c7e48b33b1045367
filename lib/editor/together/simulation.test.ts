import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createClient } from "@/lib/client";
import { typedWords } from "../session/testing/simulated-editor";
import { realServer } from "./testing/real-server";
import { SimulatedTypist } from "./testing/simulated-typist";
import "./sitting";

const seeds = Number(process.env.SIMULATION_SEEDS ?? 6);
const steps = 300;

// The database's queue of writes needs the real `setImmediate`.
const toFake = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"];
beforeEach(() => void vi.useFakeTimers({ toFake }));
afterEach(() => void vi.useRealTimers());

async function createWorld(seed, seen) {
  let random = seed * 7919;
  let words = 0;
  const body = Array.from({ length: 6 }, (_, n) => `Paragraph ${n} opens here. It ends with number ${n}.\n`).join("\n");
  const server = await realServer({ title: "Plan", body });
  /** Each word that must be there in the end, and its typist until they have been told that it is saved. */
  const owed = new Map();
  return {
    seen,
    owed,
    erased: new Set(),
    server,
    isCalm: false,
    program: createClient({ resends: 0, fetch: server.handle }).documents,
    pick(count) {
      random = (random * 48271) % 2147483647;
      return random % Math.max(1, count);
    },
    newWord(typist) {
      owed.set(`w${++words}`, typist);
      return `w${words}`;
    },
    forgive(typist) {
      for (const [word, by] of owed) if (by === typist) owed.delete(word);
    },
  };
}

async function writeAsProgram({ program, newWord, owed, seen, pick }) {
  const [item, word] = [await program.get(1), newWord()];
  // The first line is where most of the typing is.
  const body = pick(2) ? `${item.body}\n${word} \n` : `${word} ${item.body}`;
  const saved = await program.save(item, { title: item.title, body }).catch(() => {});
  seen.add(saved ? "program wrote" : "program refused");
  if (!saved) owed.delete(word);
}

async function toggleLive({ program, pick }) {
  const setting = await program.live(1);
  await program.setLive(1, setting, !setting.live || pick(2) === 0);
}

const actions = [
  [90, (typist) => typist.type()],
  [8, (typist) => typist.erase()],
  [25, (typist) => typist.decide()],
  [20, async (typist, { program }) => typist.hearNews(await program.get(1))],
  [8, (_, world) => writeAsProgram(world)],
  [4, async (typist, { program }) => typist.reload(await program.get(1))],
  [2, async (typist, { program }) => typist.reload(await program.get(1), { crashes: true })],
  [4, (typist) => typist.socket?.cut()],
  [4, (typist, { pick }) => typist.socket?.deafen(pick(2) ? "up" : "down")],
  [8, (typist, { pick }) => typist.setOnline(!typist.isOnline || pick(2) === 0)],
  [3, (typist, { pick }) => Object.assign(typist, { hasSockets: !typist.hasSockets || pick(2) === 0 })],
  [2, (_, { server }) => server.kill()],
  [3, (_, world) => toggleLive(world)],
].flatMap(([weight, action]) => Array(weight).fill(action));

function noteAcknowledged(typist, { owed }) {
  if (typist.status.tone !== "saved") return;
  for (const [word, by] of owed) if (by === typist) owed.set(word, undefined);
}

async function simulate(seed, seen) {
  const world = await createWorld(seed, seen);
  const { program, pick, owed, server } = world;
  vi.spyOn(Math, "random").mockImplementation(() => pick(1000) / 1000);
  const first = await program.get(1);
  const typists = Array.from({ length: 4 }, () => new SimulatedTypist(world, first));
  for (let step = 0; step < steps; step++) {
    await actions[pick(actions.length)](typists[pick(typists.length)], world);
    await vi.advanceTimersByTimeAsync(pick(3) ? pick(100) : pick(1200));
    for (const typist of typists) noteAcknowledged(typist, world);
  }

  // The network mends, and everyone brings in what they hold.
  world.isCalm = true;
  await program.setLive(1, await program.live(1), true);
  for (const typist of typists) Object.assign(typist, { hasSockets: true }).setOnline(true);
  const isDone = () => typists.every(({ status }) => status.text === "Saved · Live");
  for (let round = 0; round < 4 || (round < 30 && !isDone()); round++) {
    for (const typist of typists) {
      typist.hearNews(await program.get(1));
      typist.decide();
      await vi.advanceTimersByTimeAsync(1200);
    }
  }

  const { title, body } = await program.checkpoint(1);
  const outcomes = typists.map(({ session, status, slot }) => ({ ...session.text(), ...status, draft: slot.draft }));
  expect(outcomes, `seed ${seed}`).toEqual(typists.map(() => ({ title, body, tone: "saved", text: "Saved · Live" })));
  const words = typedWords(`${title} ${body}`);
  const missing = [...owed.keys()].filter((word) => !words.includes(word) && !world.erased.has(word));
  const twice = words.filter((word, index) => words.indexOf(word) < index && !world.erased.has(word));
  expect({ missing, twice, errors: server.errors }, `seed ${seed}`).toEqual({ missing: [], twice: [], errors: [] });
  await Promise.all([server.close(), vi.advanceTimersByTimeAsync(100)]);
  vi.clearAllTimers();
}

test("four live typists and a program converge, with every word there once unless it was deleted", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= seeds; seed++) await simulate(seed, seen);
  const hazards = ["live conflict", "brought in by hand", "draft of live typing", "program wrote", "program refused"];
  expect([...seen]).toEqual(expect.arrayContaining(hazards));
}, 600_000);
