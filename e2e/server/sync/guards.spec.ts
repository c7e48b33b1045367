import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "../../../lib/client";
import { expect, test } from "../../support/fixtures";
import { Folder, inStep, plan, replacing, syncing, textsOf } from "../../support/syncing";
import { share, startTeam } from "../../support/team";

const refused = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });

const pages = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.md`, `Page ${n}`]));

test("SIGKILL while sending or receiving leaves no lock, no double and no half file", async ({ shared }) => {
  const { workspace, server } = shared;
  const [first, second] = ["first", "second"].map((name) => syncing(workspace, server, { to: "sigkill", name }));
  first.folder.write(pages(120));
  for (const { folder, start, sync } of [first, second]) {
    for (const _ of [1, 2]) {
      const run = start();
      await run.printed(/\(new\)/);
      expect((await run.stop("SIGKILL")).signal).toBe("SIGKILL");
    }
    expect(await sync()).toMatchObject(inStep);
    expect([folder.texts(), await textsOf(server.client, "sigkill")]).toEqual([pages(120), pages(120)]);
  }
});

test("a restored backup wipes nothing newer, and gets back what it lacks", async ({ workspace }) => {
  let server = await workspace.serve();
  const { folder, sync, item } = syncing(workspace, server);
  folder.write({ "plan.md": plan, "old-name.md": "Named", "a.png": "old", "back.md": "Back" });
  await sync();
  await server.client.documents.trash(await item("back.md"));
  await workspace.run(["backup", "backup.db"]);
  folder.edit("plan.md", "May", "June");
  folder.move("old-name.md", "new-name.md");
  folder.write({ "later.md": "Later", "later.png": "later", "a.png": "new", "back.md": "Back, edited" });
  expect(await sync()).toMatchObject(inStep);

  await server.stop();
  await workspace.run(["restore", "backup.db"]);
  server = await workspace.serve({ PORT: String(server.port) });
  await server.client.documents.update((await item("plan.md")).id, replacing("small", "large"));
  const expected = { ...folder.texts(), "plan.md": plan.replace("May", "June").replace("small", "large") };
  expect(await sync()).toMatchObject(refused(/^needs you +a\.png\n.*from a backup/));
  expect(await sync("--keep-mine", "a.png")).toMatchObject(inStep);
  expect([folder.texts(), await textsOf(server.client)]).toEqual([expected, expected]);
});

test("another workspace, and another folder of this one, are refused", async ({ shared, workspace }) => {
  const { folder, sync } = syncing(shared.workspace, shared.server, { to: "faithful" });
  folder.write({ "plan.md": plan });
  await sync();
  const other = await workspace.serve();
  expect(await sync("--url", other.url)).toMatchObject(refused(/another workspace/));
  expect(await sync("--to", "elsewhere")).toMatchObject(refused(/is synced with faithful/));
  expect([folder.paths(), await textsOf(other.client)]).toEqual([["plan.md"], {}]);
});

test("a run that would delete much of either side does nothing, unless told to", async ({ shared }) => {
  const { workspace, server } = shared;
  const [first, second] = ["emptied", "follower"].map((name) => syncing(workspace, server, { to: "mass", name }));
  first.folder.write(pages(12));
  await first.sync();
  await second.sync();
  for (let n = 0; n < 6; n++) first.folder.remove(`${n}.md`);
  first.folder.write({ "7.md": "Edited" });
  expect(await first.sync()).toMatchObject(refused(/6 of 12 synced files from Keepboth.*--allow-deletions/));
  expect(await textsOf(server.client, "mass")).toEqual(pages(12));
  expect(await first.sync("--allow-deletions")).toMatchObject(inStep);
  expect(await second.sync()).toMatchObject(refused(/6 of 12 synced files from this folder.*\(in the trash\)/));
  expect(second.folder.texts()).toEqual(pages(12));
  expect(await second.sync("--allow-deletions")).toMatchObject(inStep);
  expect(second.folder.texts()).toEqual(first.folder.texts());
});

test("links, hidden and ignored files are left out both ways, and impossible names reported", async ({ shared }) => {
  const { workspace, server } = shared;
  const { folder, sync, remote } = syncing(workspace, server, { to: "confined", name: "repository/docs" });
  const [repository, outside] = ["repository", "outside"].map((name) => new Folder(join(workspace.folder, name)));
  repository.write({ ".git/info/exclude": "local.md\n", ".gitignore": "*.log\n/docs/build/\n" });
  outside.write({ "secret.md": "Secret" });
  const ignored = [
    "local.md",
    "a.log",
    "build/b.md",
    "sub/draft.md",
    ".env",
    "plan.md~",
    "data/keepboth.lock",
    "data/keepboth.db",
  ];
  folder.write({
    ...Object.fromEntries(ignored.map((path) => [path, "mine"])),
    "sub/.gitignore": "draft.md\n!kept.log\n",
  });
  folder.write({ "sub/kept.log": "Kept", "linked.md": "Linked", "later.md": "Later" });
  expect(await sync()).toMatchObject(inStep);
  expect(await textsOf(server.client, "confined")).toEqual({
    "sub/kept.log": "Kept",
    "linked.md": "Linked",
    "later.md": "Later",
  });

  folder.remove("linked.md");
  symlinkSync(outside.at("secret.md"), folder.at("linked.md"));
  symlinkSync(outside.root, folder.at("door"));
  folder.write({ ".gitignore": "later.md\n", "back\\slash.md": "Odd", "sub/Twin.md": "One", "sub/twin.md": "Two" });
  const hostile = [
    ".git/hooks/pre-commit",
    ".keepboth/state.db",
    "sub/.gitignore",
    "build/b.md",
    "door/in.md",
    `${"n".repeat(300)}.md`,
  ];
  for (const path of hostile) await server.client.documents.create({ title: "T", path: remote(path), body: "theirs" });
  const [before, stored] = [folder.texts(), await textsOf(server.client, "confined")];
  const { code, stdout, stderr } = await sync();
  expect([code, stdout]).toEqual([1, expect.stringMatching(/special files: door, linked.md\n.*4 files need you/)]);
  for (const reason of [
    /door\/in.md\n.*A link/,
    /nnn.md\n.*too long/,
    /slash.md\n.*backslash/,
    /twin.md\n.*only in case/,
  ]) {
    expect(stderr).toMatch(reason);
  }
  expect([folder.texts(), await textsOf(server.client, "confined")]).toEqual([
    before,
    { ...stored, "sub/Twin.md": "One" },
  ]);
  expect([outside.texts(), folder.has(".git")]).toEqual([{ "secret.md": "Secret" }, false]);

  mkdirSync(outside.at("state"));
  folder.remove(".keepboth");
  symlinkSync(outside.at("state"), folder.at(".keepboth"));
  expect(await sync()).toMatchObject(refused(/is a link/));
  expect(readdirSync(outside.at("state"))).toEqual([]);
});

test("private pages and their files cross only when asked, and lost access sends nothing anew", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const anna = await invite("Anna");
  const tokens = await Promise.all([admin, anna].map(async (person) => (await person.newToken()).token));
  const [team, own] = tokens.map((token) => createClient({ url: server.url, token }));
  const { folder, sync } = syncing(workspace, server, { env: { KEEPBOTH_TOKEN: tokens[1] } });
  const diary = await own.documents.create({ title: "Diary", body: "Dear", visibility: "private" });
  await own.files.put("me.png", Buffer.from("me"), { item: { collection: "documents", id: diary.id } });
  const shared = await Promise.all(
    ["Read", "Edited", "Stays"].map((title) => team.documents.create({ title, body: title })),
  );
  folder.write({ "salary.md": "---\nvisibility: private\n---\n![](slip.png)\n", "slip.png": "slip" });
  expect(await sync()).toMatchObject({ ...inStep, stdout: expect.stringContaining("as private: salary.md, slip.png") });
  expect(folder.paths()).toEqual(["Edited.md", "Read.md", "Stays.md", "salary.md", "slip.png"]);

  for (const { id } of shared.slice(0, 2)) await share(admin.session, `/documents/${id}`, { visibility: "private" });
  folder.write({ "Edited.md": "Mine" });
  expect(await sync("--private", "--keep-mine", "notes")).toMatchObject(refused(/Edited.md\n.*no longer shared/));
  expect(folder.paths()).toEqual(["Diary.md", "Edited.md", "Stays.md", "me.png", "salary.md", "slip.png"]);
  expect(await textsOf(team)).toEqual({ "Edited.md": "Edited", "Read.md": "Read", "Stays.md": "Stays" });
  expect(await textsOf(own)).toMatchObject({ "slip.png": "slip" });
  expect(folder.bytes(".keepboth/state.db").includes(tokens[1])).toBe(false);

  // As `git checkout` would bring them back.
  folder.remove("Edited.md");
  folder.remove("salary.md");
  await sync();
  const back = { "Read.md": "Read", "Edited.md": "Edited", "salary.md": "Without its front matter" };
  folder.write(back);
  expect(await sync()).toMatchObject({ code: 1, stdout: "3 files need you.\n" });
  expect(Object.keys(await textsOf(team))).toHaveLength(3);
  for (const path of Object.keys(back)) folder.remove(path);

  folder.write({ "Diary.md": "Dear diary" });
  expect(await sync("--no-private", "--allow-deletions")).toMatchObject(refused(/Diary.md\n.*is private/));
  folder.remove("Diary.md");
  folder.write({ "Read.md": "Meant for all" });
  expect(await sync("--no-private", "--keep-mine", "Read.md")).toMatchObject(inStep);
  expect(folder.paths()).toEqual(["Read.md", "Stays.md"]);
  expect(await textsOf(own)).toMatchObject({ "Diary.md": "Dear", "me.png": "me", "Read.md": "Meant for all" });
});

test("a viewer's edits are reported and kept, and leave no trace once undone", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const team = createClient({ url: server.url, token: (await admin.newToken()).token });
  const { token } = await (await invite("Vera", "viewer")).newToken();
  const { folder, sync } = syncing(workspace, server, { env: { KEEPBOTH_TOKEN: token } });
  const [, old] = await Promise.all(["Plan", "Old"].map((title) => team.documents.create({ title, body: title })));
  await sync();
  await team.documents.trash(old);
  const edited = { "Plan.md": "Mine", "Old.md": "Mine too" };
  folder.write(edited);
  expect(await sync()).toMatchObject(refused(/Old.md\n.*Plan.md\n.*Viewers cannot write/));
  expect([folder.texts(), await textsOf(team)]).toEqual([edited, { "Plan.md": "Plan" }]);
  folder.write({ "Plan.md": "Plan", "Old.md": "Old" });
  expect(await sync()).toMatchObject(inStep);
  expect(folder.paths()).toEqual(["Plan.md"]);
});
