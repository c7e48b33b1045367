import { expect, test } from "../support/fixtures";
import { Nemesis } from "./nemesis";
import { seeded } from "./random";
import { least, seed, timeLimit } from "./settings";
import { Sittings, tokensIn } from "./typists";

const allowed = { added: [1], deleted: [0], refused: [0], unsure: [0, 1] };

test("live typists and programs lose nothing while servers die and messages vanish", async ({
  workspace,
  cluster,
  database,
}) => {
  test.setTimeout(timeLimit);
  const random = seeded(seed);
  const nemesis = new Nemesis(() => workspace.serve({ LOG_LEVEL: "error" }), cluster, random.fork());
  await nemesis.start();
  const sittings = new Sittings(nemesis);
  const { done, fates, items } = sittings;
  const started = Date.now();
  const seconds = () => Math.floor((Date.now() - started) / 1000);
  const isRunning = () =>
    seconds() < least.seconds || done.keys + done.writes < least.writes || nemesis.done.kills < least.kills;
  try {
    await Promise.all([sittings.runWhile(isRunning, random.fork()), nemesis.strikeWhile(isRunning)]);
    console.log(JSON.stringify({ database, seed, seconds: seconds(), ...done, ...nemesis.done }));

    await nemesis.killAll();
    const counts = new Map<string, number>();
    for (const { id, editors } of items) {
      const { body } = await nemesis.client.documents.checkpoint(id);
      for (const token of tokensIn(body)) counts.set(token, (counts.get(token) ?? 0) + 1);
      expect(body.replace(/<\w+>| /g, "")).toMatch(/^(Lane\d:\n?){8}$/);
      for (const editor of editors)
        await expect.poll(() => editor.text.body.toString(), { timeout: 30_000 }).toBe(body);
    }
    const wrong = [...fates].filter(([token, fate]) => !allowed[fate].includes(counts.get(token) ?? 0));
    expect(wrong.slice(0, 20)).toEqual([]);
    expect([...counts.keys()].filter((token) => !fates.has(token))).toEqual([]);
    expect(Math.min(done.keys, done.writes, done.refused, done.cuts)).toBeGreaterThan(0);
  } finally {
    for (const { editors } of items) for (const editor of editors) editor.close();
  }
});
