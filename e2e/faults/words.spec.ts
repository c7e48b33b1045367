import { createClient } from "../../lib/client";
import { expect, test } from "../support/fixtures";
import { withUnguardedBuild } from "../support/unguarded";
import { check, readFeed } from "./checker";
import { Nemesis } from "./nemesis";
import { seeded } from "./random";
import { least, seed, timeLimit } from "./settings";
import { Workload } from "./workload";

test("no acknowledged word is lost while servers die and answers vanish", async ({ workspace, cluster, database }) => {
  test.setTimeout(timeLimit);
  const random = seeded(seed);
  const nemesis = new Nemesis(() => workspace.serve({ LOG_LEVEL: "error" }), cluster, random.fork());
  await nemesis.start();
  const workload = new Workload(nemesis);

  const heard = [];
  const listening = new AbortController();
  const listener = (async () => {
    const client = createClient({ fetch: nemesis.fetchWith(random.fork(), 0) });
    for await (const { cursor, ...change } of client.watch({ signal: listening.signal })) heard.push(change);
  })();

  const started = Date.now();
  const seconds = () => Math.floor((Date.now() - started) / 1000);
  const isRunning = () =>
    seconds() < least.seconds || workload.acknowledged < least.writes || nemesis.done.kills < least.kills;
  await Promise.all([workload.runWhile(isRunning, random.fork()), nemesis.strikeWhile(isRunning)]);

  const outcomes = { acknowledged: 0, refused: 0, unknown: 0 };
  for (const { outcome } of workload.attempts) outcomes[outcome]++;
  console.log(JSON.stringify({ database, seed, seconds: seconds(), ...outcomes, ...nemesis.done }));

  // A write whose client gave up may still be on its way, so the check starts from servers that have none.
  await nemesis.killAll();
  const feed = await readFeed(nemesis.client);
  expect((await check(nemesis.client, workload, feed)).slice(0, 20)).toEqual([]);
  expect(outcomes.refused).toBeGreaterThan(0);

  await expect.poll(() => heard.length, { timeout: 30_000 }).toBeGreaterThanOrEqual(feed.length);
  listening.abort();
  await listener;
  expect(heard).toEqual(feed);
});

test("the checker finds lost words when the guard is removed", ({ workspace }) =>
  withUnguardedBuild(async (cli) => {
    const nemesis = new Nemesis(() => workspace.serve({}, cli), undefined, seeded(seed));
    await nemesis.start();
    const workload = new Workload(nemesis);
    await workload.runWhile(() => workload.acknowledged < 500, seeded(seed));
    const violations = await check(nemesis.client, workload, await readFeed(nemesis.client));
    expect(violations.map(({ kind }) => kind)).toContain("lost");
  }));
