import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../../support/fixtures";
import { builtCli, freePort, launch, root } from "../../support/processes";
import { Folder, plan, replacing, textsOf } from "../../support/syncing";

const [, recipe] = /## In CI.*?```sh\n(.*?)```/s.exec(readFileSync(join(root, "docs/sync.md"), "utf8"));

test("the manual's CI recipe keeps a git repository in step, from fresh checkouts", async ({ workspace }) => {
  const { url, client } = await workspace.serve();
  const home = new Folder(workspace.folder);
  home.write({ ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n" });
  const keepboth = `keepboth() { "${process.execPath}" "${builtCli}" "$@"; }\n`;
  const sh = (script, env = {}) =>
    launch("sh", ["-ec", keepboth + script], { cwd: home.root, env: { HOME: home.root, KEEPBOTH_URL: url, ...env } })
      .exited;
  const job = async (before = "", env = {}) =>
    (await sh(`rm -rf job; git clone -q --depth 1 file://$PWD/origin job; cd job; ${before}\n${recipe}`, env)).code;
  const push = "git -C laptop add -A; git -C laptop commit -qm Edit; git -C laptop push -q origin main";
  const docs = async () => {
    await sh("git -C laptop pull -q origin main");
    return laptop.texts();
  };
  await sh("git init -q --bare origin; git clone -q origin laptop");
  const laptop = new Folder(home.at("laptop/docs"));
  laptop.write({ "plan.md": plan, "old.md": "Old", "gone.md": "Gone" });
  await sh(push);
  expect(await job()).toBe(0);
  expect(await textsOf(client, "handbook")).toEqual(laptop.texts());

  const [{ id }] = (await client.documents.list({ path: "handbook/plan.md" }).page()).items;
  await client.documents.update(id, replacing("small", "large"));
  await client.documents.create({ title: "Browser", folder: "handbook", body: "New" });
  laptop.edit("plan.md", "May", "June");
  laptop.move("old.md", "new.md");
  laptop.remove("gone.md");
  await sh(push);
  // Someone pushes while the job runs, so its own push fails. The next job must not take that for an undo.
  laptop.edit("plan.md", "Anna", "Ben");
  expect(await job(`(cd ..; ${push})`)).not.toBe(0);
  expect(await job()).toBe(0);
  const merged = plan.replace("May", "June").replace("small", "large").replace("Anna", "Ben");
  const expected = { "plan.md": merged, "new.md": "Old", "Browser.md": "New" };
  expect([await docs(), await textsOf(client, "handbook")]).toEqual([expected, expected]);

  await client.documents.update(id, replacing("June", "July"));
  laptop.edit("plan.md", "June", "August");
  await sh(push);
  expect([await job(), await job()]).toEqual([1, 1]);
  expect(await job("", { KEEPBOTH_URL: `http://127.0.0.1:${await freePort()}` })).toBe(1);
  expect(await job("", { KEEP_MINE: "docs/plan.md" })).toBe(0);
  expect((await client.documents.get(id)).body).toBe(merged.replace("June", "August"));
  expect((await sh("git -C origin ls-tree -r --name-only main")).stdout).not.toContain(".keepboth");
});
