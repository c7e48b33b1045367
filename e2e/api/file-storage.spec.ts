import { randomBytes, randomUUID } from "node:crypto";
import { fileUrl, publicFileUrl } from "../../lib/files/urls";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { linkedTree } from "../support/linking";
import { share, startTeam } from "../support/team";
import { creating, from, newPath, startUpload, upload } from "../support/uploads";

const MiB = 1024 * 1024;

const bytesIn = (workspace) => async () =>
  Number((await workspace.query("select coalesce(sum(length(bytes)), 0) as total from chunks"))[0].total);

test("bytes are stored once, and go with the last file that holds them", async ({ api, shared: { workspace } }) => {
  const leftovers = () => workspace.query("select id from contents where hash is null");
  await expect.poll(leftovers).toEqual([]);
  const stored = bytesIn(workspace);
  const [before, bytes] = [await stored(), randomBytes(2 * MiB)];
  const copies = await Promise.all(["a", "b", "c"].map((name) => upload(api, newPath(name), bytes)));
  for (const copy of copies) {
    await expect.poll(stored).toBe(before + 2 * MiB);
    expect((await api.get(fileUrl(copy.path))).bytes.equals(bytes)).toBe(true);
    await api.delete(`${fileUrl(copy.path)}?forever=true`, from(copy));
  }
  await expect.poll(stored).toBe(before);
});

test("an upload that is unfinished, overtaken or too large leaves nothing @next", async ({ api, shared }) => {
  await expect.poll(() => shared.workspace.query("select id from contents where hash is null")).toEqual([]);
  const stored = bytesIn(shared.workspace);
  const [before, path] = [await stored(), newPath("big.bin")];
  async function halfSent() {
    const started = startUpload(api, path, { ...creating, "content-length": 2 * MiB });
    started.outgoing.write(randomBytes(MiB));
    await expect.poll(stored).toBeGreaterThan(before);
    return started;
  }

  const broken = await halfSent();
  // Other writes go on meanwhile.
  await api.create();
  broken.outgoing.destroy();
  await expect.poll(stored).toBe(before);
  expect((await api.get(fileUrl(path))).status).toBe(404);

  const overtaken = await halfSent();
  await upload(api, path, "");
  overtaken.outgoing.end(randomBytes(MiB));
  expect((await overtaken.answer).status).toBe(412);
  await expect.poll(stored).toBe(before);

  const declared = startUpload(api, newPath("huge.bin"), { ...creating, "content-length": 100 * MiB + 1 });
  expect((await declared.answer).status).toBe(413);
  declared.outgoing.destroy();
});

test("what a server left when it died is cleared once it expires", async ({ workspace }) => {
  const server = await workspace.serve();
  const kept = await upload(server.api, "kept.txt", "kept");
  startUpload(server.api, "cut.bin", creating).outgoing.write(randomBytes(2 * MiB));
  await expect.poll(bytesIn(workspace)).toBeGreaterThan(1.5 * MiB);
  await server.stop("SIGKILL");
  await workspace.query("update contents set expires_at = '2000-01-01' where expires_at is not null");
  const { api } = await workspace.serve();
  await expect.poll(bytesIn(workspace)).toBe(kept.size);
  expect((await api.get("/files/kept.txt")).text).toBe("kept");
});

test("a file is as private as its item: by path, by version, in the feed and in a clash", async ({ workspace }) => {
  const { admin, invite } = await startTeam(await workspace.serve());
  const [owner, other] = [(await invite("Owner")).session, admin.session];
  const page = await owner.create("documents", { visibility: "private" });
  const file = await upload(owner, "secret/plan.png", "plan", `?item=documents/${page.id}`);
  const moved = (await owner.patch(fileUrl(file.path), { path: "plan.png" }, from(file))).body;
  const seenBy = async (api) => ({
    statuses: [(await api.get(fileUrl(moved.path))).status, (await api.get(fileUrl(moved.path, file.version))).status],
    versions: (await api.get("/file-versions?path=plan.png")).body.items.length,
    feed: (await api.get("/changes")).body.files?.map(({ path }) => path),
  });
  const nothing = { statuses: [404, 404], versions: 0, feed: undefined };
  expect(await seenBy(other)).toEqual(nothing);
  expect(await seenBy(owner)).toEqual({ statuses: [200, 200], versions: 1, feed: [file.path, moved.path] });
  expect((await owner.get(fileUrl(moved.path))).headers["cache-control"]).toContain("no-store");

  await share(owner, page.path, { visibility: "team" });
  expect(await seenBy(other)).toEqual({ statuses: [200, 200], versions: 1, feed: [moved.path, moved.path] });
  expect((await other.get(fileUrl(moved.path))).headers["cache-control"]).toMatch(/^private, no-cache/);
  await share(owner, page.path, { visibility: "private" });
  expect(await seenBy(other)).toEqual(nothing);
  expect((await other.get(fileUrl(moved.path), { "if-none-match": file.etag })).status).toBe(404);

  // The path is free for others, and the tag tells which of the two a write means.
  const theirs = await upload(other, "plan.png", "theirs");
  const replacing = `/files/plan.png?item=documents/${page.id}`;
  expect((await owner.put(replacing, "private", from(theirs))).status).toBe(400);
  expect((await owner.put(replacing, "private", from(file))).body.id).toBe(file.id);
  expect((await other.get("/files/plan.png")).text).toBe("theirs");

  // One that outlives its item stays as private as it was.
  const kept = await upload(owner, "kept.png", "kept", `?item=documents/${page.id}`);
  await owner.create("documents", { body: "![](kept.png)" });
  await owner.delete(`${page.path}/forever`, from((await owner.delete(page.path, ifMatch(1))).headers));
  const statuses = [owner, other].map(async (api) => (await api.get(fileUrl(kept.path))).status);
  expect(await Promise.all(statuses)).toEqual([200, 404]);
});

test("Delete forever erases an item's files, but for those that another page uses or used", async ({ api, client }) => {
  const { root, page, file, edit } = linkedTree(client, randomUUID());
  const names = ["own", "deleted", "shown", "trashed", "earlier", "moved", "namesake"];
  const doomed = await page("a/Doomed.md", names.map((name) => `![](${name}.png)`).join(" "));
  const files = {};
  for (const name of names)
    files[name] = await upload(api, `${root}/a/${name}.png`, name, `?item=documents/${doomed.id}`);
  await file("b/namesake.png", "another");
  await page("b/Other.md", "![](../a/shown.png) ![[a/moved.png]] ![](namesake.png)");
  await client.documents.trash(await page("b/Trashed.md", "![](../a/trashed.png)"));
  const earlier = await page("b/Earlier.md", "![](../a/earlier.png)");
  await client.documents.backlinks(earlier.id).page();
  await edit(earlier, () => "No picture now");
  await client.files.move(files.moved, `${root}/a/renamed.png`);
  for (const name of ["deleted", "earlier"]) await client.files.delete(files[name]);

  await client.documents.trash(doomed);
  expect((await api.get(fileUrl(files.own.path))).status).toBe(200);
  expect((await api.delete(`/documents/${doomed.id}/forever`, ifMatch(2))).status).toBe(200);
  const left = [];
  for (const name of names) if ((await api.get(fileUrl("a.png", files[name].version))).status === 200) left.push(name);
  expect(left).toEqual(["shown", "trashed", "earlier", "moved"]);
  expect((await api.get(fileUrl(files.own.path))).status).toBe(404);
});

test("a public page serves its own files only, and only while it is published", async ({ api, client }) => {
  const { root, file } = linkedTree(client, randomUUID());
  const [shown, unused] = [await file("map.png", "map"), await file("unused.png", "unused")];
  const [article, other] = [
    await api.create("articles", { folder: root, body: "![](map.png)" }),
    await api.create("articles"),
  ];
  const url = publicFileUrl(article.id, shown.path, shown.version);
  const statusOf = async (url, headers?) => (await api.get(url, headers)).status;
  expect(await statusOf(url)).toBe(404);
  for (const { path } of [article, other]) await api.put(`${path}/publication`, { version: 1 });
  await client.files.delete(shown);
  expect(await api.get(url)).toMatchObject({
    text: "map",
    headers: { "cache-control": "public, no-cache, no-transform" },
  });
  for (const wrong of [
    publicFileUrl(other.id, shown.path, shown.version),
    publicFileUrl(article.id, unused.path, unused.version),
    publicFileUrl(article.id, "map.html", shown.version),
    publicFileUrl(article.id, "\0", shown.version),
  ]) {
    expect(await statusOf(wrong), wrong).toBeGreaterThanOrEqual(400);
  }
  await api.delete(`${article.path}/publication`, { "if-match": '"p1"' });
  expect(await statusOf(url, { "if-none-match": shown.etag })).toBe(404);
});
