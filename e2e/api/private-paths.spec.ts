import { expectProblem } from "../support/expectations";
import { test as base, expect } from "../support/fixtures";
import { createAt, folderAt, itemsAt, moveFolder, namesIn, newFolder, treeOf } from "../support/folders";
import { ifMatch } from "../support/http";
import { share, startTeam } from "../support/team";
import { upload } from "../support/uploads";

const hidden = { visibility: "private" };

/** One server for these tests, each of which has a folder of its own. */
const test = base.extend({
  team: [
    async ({ newWorkspace }, use) => {
      const workspace = await newWorkspace();
      const server = await workspace.serve();
      await createAt(server.api, ["Before accounts/Mine.md"], hidden);
      const { admin, invite } = await startTeam(server);
      const [ann, bob] = [await invite("Ann"), await invite("Bob")];
      const withBob = (access: string) => ({ people: [{ id: bob.id, access }] });
      await use({ admin: admin.session, ann: ann.session, bob: bob.session, annId: ann.id, withBob, invite });
      await workspace.destroy();
    },
    { scope: "worker" },
  ],
});

test("a private path is in nobody else's tree, counts, names or clashes", async ({ team: { admin, ann, bob } }) => {
  const folder = newFolder();
  await createAt(bob, [`${folder}/Open.md`]);
  const before = [await treeOf(bob, folder), (await folderAt(bob, folder)).body];
  const [mine] = await createAt(ann, [`${folder}/README.md`, `${folder}/SECRET/a.md`, `${folder}/thing`], hidden);
  await ann.create("documents", { title: "README", folder, ...hidden });
  await upload(ann, `${folder}/photo.png`, "Bytes", `?item=/documents/${mine.id}`);
  expect([await treeOf(bob, folder), (await folderAt(bob, folder)).body]).toEqual(before);
  expect(await itemsAt(bob, mine.path)).toEqual([]);
  expectProblem(await folderAt(bob, `${folder}/secret`), 404);
  expectProblem(await ann.post("/documents", { title: "Twin", path: mine.path }), 409, "path-taken");

  // Even when its owner makes it, a team item's name ignores what is private.
  const theirs = await ann.create("documents", { title: "README", folder });
  expect(theirs.item.path).toBe(mine.path);
  expect((await bob.create("documents", { title: "README", folder })).item.path).toBe(`${folder}/README (2).md`);
  await createAt(bob, [`${folder}/secret/z.md`, `${folder}/thing/z.md`, `${folder}/photo.png`]);
  expect((await namesIn(bob, folder)).slice(0, 2)).toEqual(["secret", "thing"]);
  expect(await itemsAt(ann, mine.path)).toMatchObject([{ id: theirs.id }]);
  expect((await namesIn(ann, folder)).filter((name) => name === "README.md")).toHaveLength(2);
  expect([await namesIn(admin, "Before accounts"), await namesIn(ann, "Before accounts")]).toEqual([["Mine.md"], []]);
});

test("a shared item is in its reader's tree, and its name tells neither of the other's", async ({ team }) => {
  const { ann, bob, withBob } = team;
  const folder = newFolder();
  const { path } = await ann.create("documents", { title: "Ours", folder: `${folder}/in`, ...hidden });
  await upload(ann, `${folder}/in/photo.png`, "Bytes", `?item=${path}`);
  await createAt(ann, [`${folder}/in/Hers.md`, `${folder}/in/Also hers.md`], hidden);
  await share(ann, path, withBob("edit"));
  expect(await namesIn(bob, folder)).toEqual(["in"]);
  expect(await namesIn(bob, `${folder}/in`)).toEqual(["Ours.md", "photo.png"]);
  await createAt(bob, [`${folder}/in/His.md`], hidden);
  expect((await bob.save(path, 1, { title: "His" })).body.path).toBe(`${folder}/in/His.md`);
  expect((await bob.save(path, 2, { title: "Hers" })).body.path).toBe(`${folder}/in/Hers.md`);
  expect((await bob.save(path, 3, { path: `${folder}/in/Also hers.md` })).status).toBe(200);
  expect((await moveFolder(ann, `${folder}/in`, `${folder}/out`)).body).toMatchObject({ items: 3, files: 1 });
});

test("an item and its files join the team under free names, and their private past stays hidden", async ({ team }) => {
  const { admin, ann, bob, withBob } = team;
  const folder = newFolder();
  const { path } = await ann.create("documents", { path: `${folder}/Layoffs.md`, ...hidden });
  await ann.save(path, 1, { path: `${folder}/Changes.md` });
  await share(ann, path, withBob("view"));
  await ann.save(path, 2, { path: `${folder}/Plan.md` });
  await upload(ann, `${folder}/plan.png`, "Bytes", `?item=${path}`);
  await upload(ann, `${folder}/other.png`, "Bytes", `?item=${path}`);
  await createAt(admin, [`${folder}/Plan.md`]);
  await upload(admin, `${folder}/plan.png`, "Bytes");

  await share(ann, path, { visibility: "team" });
  const names = ["other.png", "Plan.md", "plan.png", "Plan (2).md", "plan (2).png"];
  expect(await namesIn(admin, folder)).toEqual(names);
  const origins = async (api) =>
    (await api.get(`${path}/versions`)).body.items.map(({ moved }) => moved?.from?.slice(folder.length + 1));
  expect(await origins(ann)).toEqual(["Plan.md", "Changes.md", "Layoffs.md", undefined]);
  expect(await origins(bob)).toEqual(["Plan.md", "Changes.md", undefined, undefined]);
  expect((await admin.get(`${path}/versions`)).text).not.toMatch(/Layoffs|Changes/);

  // With no clash, there is no new version.
  await share(ann, path, hidden);
  expect(await namesIn(admin, folder)).toEqual(["Plan.md", "plan.png"]);
  await share(ann, path, { visibility: "team" });
  expect([await namesIn(admin, folder), (await admin.get(path)).body.version]).toEqual([names, 4]);
  await admin.delete(path, ifMatch(4));
  await admin.delete(`${path}/forever`, ifMatch(5));
  expect((await admin.get(`/documents?trashed=true&path=${folder}/Plan%20(2).md`)).body.items).toEqual([]);
});

test("a folder's move leaves what its mover cannot see or edit, and tells only of what they see", async ({ team }) => {
  const { ann, bob, withBob } = team;
  const top = newFolder();
  const paths = ["from/Hidden.md", "to/Open.md", "from/Read.md", "from/Edit.md"].map((path) => `${top}/${path}`);
  const [, , read, edit] = await createAt(ann, paths, hidden);
  await share(ann, `/documents/${read.id}`, withBob("view"));
  await share(ann, `/documents/${edit.id}`, withBob("edit"));
  await createAt(bob, [`${top}/from/Open.md`]);
  expect((await moveFolder(bob, `${top}/from`, `${top}/to`)).body).toMatchObject({ items: 2, left_behind: 1 });
  expect(await namesIn(ann, `${top}/from`)).toEqual(["Hidden.md", "Read.md"]);
  expect(await namesIn(bob, `${top}/to`)).toEqual(["Edit.md", "Open.md"]);
  expectProblem(await moveFolder(bob, `${top}/from`, `${top}/to`), 403);
});

test("a handover keeps every path, even one that the new owner has too", async ({ team }) => {
  const { admin, ann, annId, invite } = team;
  const folder = newFolder();
  const leaver = await invite("Leaver");
  const [{ id }] = await createAt(leaver.session, [`${folder}/Notes.md`], hidden);
  await upload(leaver.session, `${folder}/photo.png`, "Bytes", `?item=documents/${id}`);
  await createAt(ann, [`${folder}/Notes.md`], hidden);
  await admin.patch(`/people/${leaver.id}`, { role: "viewer" });
  expect((await admin.post(`/people/${leaver.id}/handover`, { to: annId, personal: true })).status).toBe(200);
  expect(await namesIn(ann, folder)).toEqual(["Notes.md", "Notes.md", "photo.png"]);
  expect(await namesIn(leaver.session, folder)).toEqual(["Notes.md", "photo.png"]);
  await share(ann, `/documents/${id}`, { people: [] });
  expect(await namesIn(leaver.session, folder)).toEqual([]);
});
