import { join } from "node:path";
import { expect, test } from "../../support/fixtures";
import { Folder, plan, replacing, textsOf } from "../../support/syncing";
import { killAt, syncInSteps } from "./steps";
import { marksIn, World } from "./world";

const [first, count] = [Number(process.env.SYNC_SEED ?? 1), Number(process.env.SYNC_SEEDS ?? 10)];

const withLineFeeds = (texts) => JSON.parse(JSON.stringify(texts).replaceAll("\\r\\n", "\\n"));

async function live(world: World, steps: number) {
  for (let step = 0; step < steps; step++) await world.step();
}

/** Brings all three into step, and returns the marks that were lost, repeated, or came back after their deletion. */
async function faultsOf(world: World) {
  const { client } = world.server;
  for (let round = 0; round < 4; round++) for (const who of [0, 1]) await world.settle(who);
  const story = world.log.join("\n");
  const { next } = await client.changes({ cursor: "now" });
  expect([await world.settle(0), await world.settle(1)], story).toEqual([true, true]);
  expect(await client.changes({ cursor: next }), story).toEqual({ items: [], next });
  const texts = await world.texts();
  for (const folder of world.folders) expect(withLineFeeds(folder.texts()), story).toEqual(withLineFeeds(texts));

  const marks = Object.values(texts).flatMap(marksIn);
  const isOriginal = (mark) => !world.copied.has(world.pageOf.get(mark));
  return {
    lost: [...world.kept].filter((mark) => !marks.includes(mark)),
    repeated: marks.filter((mark, index) => marks.indexOf(mark) !== index).filter(isOriginal),
    back: marks.filter((mark) => world.removed.has(mark)).filter(isOriginal),
  };
}

for (let seed = first; seed < first + count; seed++) {
  test(`two folders and an editor lose and repeat nothing, despite kills: seed ${seed}`, async ({ shared }) => {
    const world = new World(shared.server, shared.workspace.folder, `world-${seed}`, seed);
    await live(world, 70);
    expect(await faultsOf(world), world.log.join("\n")).toEqual({ lost: [], repeated: [], back: [] });
  });
}

for (let seed = first; seed < first + count / 10; seed++) {
  test(`nor do they lose anything to a restored backup: seed ${seed}`, async ({ workspace }) => {
    const server = await workspace.serve();
    const world = new World(server, workspace.folder, "restored", seed);
    await live(world, 30);
    await workspace.run(["backup", "backup.db"]);
    await live(world, 40);
    await server.stop();
    await workspace.run(["restore", "backup.db"]);
    await workspace.serve({ PORT: String(server.port) });
    world.forgetUnsynced();
    await live(world, 20);
    expect((await faultsOf(world)).lost, world.log.join("\n")).toEqual([]);
  });
}

test("a merge, a new page and a move each happen once, at whichever step the run is killed", async ({ shared }) => {
  const { client, url } = shared.server;
  for (let last = 0, isFinished = false; !isFinished; last++) {
    const to = `killed-${last}`;
    const folder = new Folder(join(shared.workspace.folder, to));
    const { id } = await client.documents.create({ title: "Plan", path: `${to}/plan.md`, body: plan });
    const other = await client.documents.create({ title: "Other", path: `${to}/other.md`, body: "Other" });
    await syncInSteps(url, folder.root, { to });
    folder.edit("plan.md", "May", "June");
    folder.write({ "new.md": "One" });
    await client.documents.update(id, replacing("small", "large"));
    await client.documents.save(other, { path: `${to}/moved/other.md` });

    isFinished = (await syncInSteps(url, folder.root, { to }, killAt(last))) !== undefined;
    // Edits to the very same words would overlap, if the run's own writes were taken for someone else's.
    if (folder.has("plan.md")) folder.edit("plan.md", "June", "July");
    const month = folder.has("plan.md") ? "July" : "June";
    folder.write({ "new.md": "Two" });
    await client.documents.update(id, replacing("large", "huge"));

    expect((await syncInSteps(url, folder.root, { to })).problems, to).toEqual([]);
    const merged = plan.replace("May", month).replace("small", "huge");
    const expected = { "plan.md": merged, "new.md": "Two", "moved/other.md": "Other" };
    expect(folder.texts(), to).toEqual(expected);
    expect(await textsOf(client, to), to).toEqual(expected);
  }
});

test("a save that lands at any step of a file's replacement is kept", async ({ shared }) => {
  const { client, url } = shared.server;
  for (let at = 0, wasSaved = true; wasSaved; at++) {
    const to = `saved-${at}`;
    const folder = new Folder(join(shared.workspace.folder, to));
    const { id } = await client.documents.create({ title: "Plan", path: `${to}/plan.md`, body: plan });
    await syncInSteps(url, folder.root, { to });
    await client.documents.update(id, replacing("small", "large"));
    let steps = 0;
    await syncInSteps(url, folder.root, { to }, () => {
      if (steps++ !== at) return;
      folder.write({ ".swap": (folder.has("plan.md") ? folder.read("plan.md") : plan).replace("May", "Jun") });
      folder.move(".swap", "plan.md");
    });
    wasSaved = steps > at;
    await syncInSteps(url, folder.root, { to });
    const expected = { "plan.md": plan.replace("small", "large").replace("May", wasSaved ? "Jun" : "May") };
    expect([folder.texts(), await textsOf(client, to)], to).toEqual([expected, expected]);
  }
});

test("a page that is saved before each of sync's saves is merged and moved all the same", async ({ shared }) => {
  const { client, url } = shared.server;
  const folder = new Folder(join(shared.workspace.folder, "typed"));
  const { id } = await client.documents.create({ title: "Plan", path: "typed/plan.md", body: plan });
  await syncInSteps(url, folder.root, { to: "typed" });
  folder.edit("plan.md", "May", "June");
  folder.move("plan.md", "launch.md");
  let saves = 0;
  const type = () => ++saves % 7 > 0 && client.documents.update(id, replacing("work", "work!"));
  expect((await syncInSteps(url, folder.root, { to: "typed" }, undefined, type)).problems).toEqual([]);
  const merged = plan.replace("May", "June").replace("work", `work${"!".repeat(12)}`);
  expect([folder.texts(), await textsOf(client, "typed")]).toEqual(Array(2).fill({ "launch.md": merged }));
});
