import { utimesSync } from "node:fs";
import { expect, test } from "../../support/fixtures";
import { inStep, plan, syncing, textsOf } from "../../support/syncing";
import { startTeam } from "../../support/team";
import { suggesting } from "./suggesting";

test("edits become one open suggestion, and the page's edits still come down", async ({ shared }) => {
  const { folder, sync, states, open, save, page, suggestions } = await suggesting(shared, "suggest");
  folder.edit("plan.md", "May", "June");
  expect((await sync("--dry-run")).stdout).toContain("1 suggested");
  expect(await states()).toEqual([]);
  const stdout = "suggested     plan.md\n1 suggested. In step: 0 files. 1 file awaits review.\n";
  expect(await sync("--message", "It slipped")).toMatchObject({ ...inStep, stdout });
  expect(await open()).toMatchObject([{ body: plan.replace("May", "June"), message: "It slipped" }]);

  await save("small", "large");
  await sync();
  expect([folder.read("plan.md"), await states()]).toEqual([
    plan.replace("May", "June").replace("small", "large"),
    ["open"],
  ]);
  folder.edit("plan.md", "June", "July");
  await sync();
  expect([await states(), (await page()).version]).toEqual([["withdrawn", "open"], 2]);

  await suggestions.accept(2);
  folder.edit("plan.md", "July", "August");
  expect((await sync()).stdout).toMatch(/^accepted .*\nsuggested /);
  expect(await open()).toMatchObject([{ base_version: 3, body: folder.read("plan.md") }]);
  folder.edit("plan.md", "August", "July");
  expect((await sync()).stdout).toContain("1 withdrawn. In step: 1 file.\n");

  folder.edit("plan.md", "Anna", "Ben");
  await sync();
  expect(await sync("--no-suggest")).toMatchObject(inStep);
  expect([(await page()).body.includes("Ben"), await open()]).toEqual([true, []]);
});

for (const hasState of [true, false]) {
  test(`what is rejected or left out is not sent again, ${hasState ? "with" : "without"} state`, async ({ shared }) => {
    const { folder, sync, states, open, save, suggestions } = await suggesting(shared, `decided-${hasState}`);
    let committed = plan;
    /** Without state, each run starts from what its person wrote, as a job that commits nothing does. */
    async function run(from = "", to = "", ...flags) {
      if (!hasState) folder.remove(".keepboth");
      committed = (hasState ? folder.read("plan.md") : committed).replace(from, to);
      folder.write({ "plan.md": committed });
      const result = await sync("--suggest", ...flags);
      expect(result).toMatchObject(inStep);
      return result.stdout;
    }
    await run("May", "June");
    await save("# Plan", "# The plan");
    const today = plan.replace("# Plan", "# The plan");
    await run();
    expect(await states()).toEqual(["open"]);

    await suggestions.reject(1, { message: "No" });
    const [, copy] = /^rejected +plan.md +\(“No”; yours is kept as (.*)\)/.exec(await run("small", "large"));
    expect(folder.read(copy)).toBe(committed);
    expect(await open()).toMatchObject([{ body: today.replace("small", "large") }]);
    await run("Anna", "Ben");
    expect(await states()).toEqual(["rejected", "withdrawn", "open"]);

    const part = today.replace("Anna", "Ben");
    await suggestions.accept(3, { version: 2, body: part, partly: true });
    expect(await run()).toContain("(in part; yours is kept as");
    await run();
    expect([folder.read("plan.md"), await open()]).toEqual([part, []]);

    await run("May", "June", "--keep-mine", "plan.md");
    await run();
    expect(await states()).toEqual(["rejected", "withdrawn", "accepted", "open"]);
    expect((await open())[0].body).toContain("June");
  });
}

test("a checkout with no state undoes nothing that was saved since, and its deletion is suggested", async ({
  shared,
}) => {
  const { folder, sync, open, save, page, suggestions } = await suggesting(shared, "behind");
  async function checkOut(text) {
    folder.remove(".keepboth");
    folder.write({ "plan.md": text });
    expect(await sync("--suggest")).toMatchObject(inStep);
    return (await open()).map(({ body }) => body);
  }
  await save("# Plan", "# Plan\n\nAn aside.");
  const { body: start } = await save("Anna", "Anna, with Ben and Carla,");
  for (let count = 0; count < 32; count++) await save("small", `very ${count} small`);
  expect([await checkOut(start), folder.read("plan.md")]).toEqual([[], (await page()).body]);

  const longer = `${start}\n${"Many more words. ".repeat(40)}\n`;
  await checkOut(longer);
  const { body } = await suggestions.accept(1);
  expect([await checkOut(longer), folder.read("plan.md")]).toEqual([[], body]);
  expect(await checkOut(body.replace("An aside.\n\n", ""))).toEqual([body.replace("An aside.\n\n", "")]);
});

test("an overlap waits for a choice, and another's suggestion is left alone", async ({ shared }) => {
  const { folder, sync, states, open, save, suggestions } = await suggesting(shared, "overlap");
  await suggestions.add({ base_version: 1, body: plan.replace("Anna", "Ben") });
  folder.edit("plan.md", "May", "June");
  await sync();
  await save("May", "July");
  expect(await sync()).toMatchObject({ code: 1, stderr: expect.stringContaining("overlap") });
  expect(await sync("--keep-mine", "plan.md")).toMatchObject(inStep);
  expect(await states()).toEqual(["open", "withdrawn", "open"]);
  expect((await open())[1]).toMatchObject({ base_version: 2, body: plan.replace("May", "June") });
});

test("a suggest-only token suggests unasked, and reports what cannot be suggested", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin } = await startTeam(server);
  const as = async (fields) =>
    syncing(workspace, server, { env: { KEEPBOTH_TOKEN: (await admin.newToken(fields)).token } });
  const [writer, reader, { folder, sync }] = [
    await as({}),
    await as({ read_only: true }),
    await as({ suggest_only: true }),
  ];
  folder.write({ "plan.md": plan, "old.md": "Old words", "gone.md": "Gone", "a.png": "one" });
  await writer.sync();
  expect((await reader.sync("--suggest")).stderr).toContain("read-only token cannot suggest");
  expect((await sync("--no-suggest")).stderr).toContain("may only suggest");
  const { next } = (await admin.session.get("/changes?cursor=now")).body;

  folder.write({ "plan.md": `${plan}More\n`, "new.md": "New", "a.png": "two" });
  folder.move("old.md", "moved.md");
  folder.remove("gone.md");
  // The folder goes on suggesting with a token that could write.
  for (const run of [sync, writer.sync]) {
    const { code, stdout, stderr } = await run();
    expect([code, stdout]).toEqual([1, expect.stringContaining("4 files need you. 1 file awaits review.")]);
    expect(stderr).toMatch(/a.png\n +Only a page.*gone.md\n +A deletion.*moved.md\n +A rename.*new.md\n +A new file/s);
  }
  expect((await admin.session.get(`/changes?cursor=${next}`)).body).toMatchObject({ items: [{ action: "suggested" }] });

  folder.remove("new.md");
  folder.move("moved.md", "old.md");
  expect((await sync("--keep-theirs", "notes/typo.md")).stderr).toContain("not in notes");
  expect(await sync("--keep-theirs", "notes/gone.md", "--keep-theirs", "notes/a.png")).toMatchObject(inStep);
  expect(folder.texts()).toEqual({
    "plan.md": `${plan}More\n`,
    "old.md": "Old words",
    "gone.md": "Gone",
    "a.png": "one",
  });
});

test("--watch suggests once saves have stopped, hears decisions, and sends the rest as it ends", async ({ shared }) => {
  const { folder, start, states, open, save, suggestions } = await suggesting(shared, "lull");
  const watcher = start("--watch");
  await watcher.printed(/Watching/);
  for (const [from, to] of [
    ["May", "June"],
    ["June", "July"],
  ]) {
    folder.edit("plan.md", from, to);
    await save("work", `work ${to}`);
    await expect.poll(() => folder.read("plan.md")).toContain(`work ${to}`);
  }
  expect(await states()).toEqual([]);

  folder.write({ ".saved": folder.read("plan.md").replace("small", "large") });
  const almostDue = new Date(Date.now() - 29_000);
  utimesSync(folder.at(".saved"), almostDue, almostDue);
  folder.move(".saved", "plan.md");
  await watcher.printed(/suggested +plan.md/);
  await suggestions.reject(1);
  await watcher.printed(/rejected +plan.md/);
  expect(folder.texts()).toEqual(await textsOf(shared.server.client, "lull"));

  folder.edit("plan.md", "Anna", "Ben");
  expect((await watcher.stop("SIGINT")).code).toBe(0);
  expect(await open()).toMatchObject([{ id: 2, body: folder.read("plan.md") }]);
});

test("two folders with one token leave each other's suggestions alone", async ({ shared }) => {
  const { folder, sync, states, open } = await suggesting(shared, "two-folders");
  const other = syncing(shared.workspace, shared.server, { to: "two-folders", name: "laptop" });
  await other.sync("--suggest");
  folder.edit("plan.md", "May", "June");
  other.folder.edit("plan.md", "May", "July");
  for (const run of [sync, other.sync, sync]) await run();
  expect(await states()).toEqual(["open", "open"]);

  // Now the one has all of the other's changes, as after a `git pull`.
  other.folder.write({ "plan.md": folder.read("plan.md").replace("Anna", "Ben") });
  for (const run of [other.sync, sync]) await run();
  const settled = await states();
  for (const run of [other.sync, sync]) await run();
  expect(await states()).toEqual(settled);
  expect((await open()).map(({ body }) => body)).toEqual([other.folder.read("plan.md"), folder.read("plan.md")]);
});
