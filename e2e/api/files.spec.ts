import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { FileConflictError } from "../../lib/client";
import { fileUrl } from "../../lib/files/urls";
import { expect, test } from "../support/fixtures";
import { creating, from, newPath, tagOf, upload } from "../support/uploads";

test("a file comes back byte for byte, under any spelling of its path @next", async ({ api, router }) => {
  const path = newPath("Café #1/100% (new)?.PNG");
  const bytes = randomBytes(700_000);
  const file = await upload(api, path, bytes, "?modified_at=2019-03-01T10:00:00%2B01:00");
  const modified_at = "2019-03-01T09:00:00.000Z";
  expect(file).toMatchObject({ path, type: "image/png", size: 700_000, etag: tagOf(bytes), item: null, modified_at });

  const read = await api.get(fileUrl(path.normalize("NFD").toUpperCase()));
  expect(read.bytes.equals(bytes)).toBe(true);
  const headers = { etag: file.etag, "content-type": "image/png", "keepboth-size": "700000" };
  if (router === "direct") headers["content-length"] = "700000";
  expect(read.headers).toMatchObject({ ...headers, "last-modified": "Fri, 01 Mar 2019 09:00:00 GMT" });
  expect(await api.send("HEAD", fileUrl(path))).toMatchObject({ status: 200, headers, text: "" });
  const unchanged = await api.get(fileUrl(path), { "if-none-match": `W/${file.etag}` });
  expect(unchanged.status).toBe(304);
  expect(unchanged.headers["content-security-policy"]).toBe(read.headers["content-security-policy"]);
  expect((await api.get(fileUrl(path), from({ etag: '"other"' }))).status).toBe(412);

  const empty = await upload(api, newPath("empty"), "");
  expect(await api.get(fileUrl(empty.path))).toMatchObject({ status: 200, text: "" });
});

test("a range is served across chunks, and only from the bytes that it was meant for @next", async ({ api }) => {
  const bytes = randomBytes(600_000);
  const { path, etag } = await upload(api, newPath("talk.mp4"), bytes);
  for (const [range, start, end] of [
    ["0-0", 0, 1],
    ["262143-524288", 262_143, 524_289],
    ["262144-", 262_144, 600_000],
    ["599999-9999999", 599_999, 600_000],
    ["-10", 599_990, 600_000],
    ["-700000", 0, 600_000],
  ] as const) {
    const part = await api.get(fileUrl(path), { range: `bytes=${range}`, "if-range": etag });
    expect([part.status, part.headers["content-range"]]).toEqual([206, `bytes ${start}-${end - 1}/600000`]);
    expect(part.bytes.equals(bytes.subarray(start, end)), range).toBe(true);
  }
  for (const headers of [
    { range: "bytes=0-1,5-6" },
    { range: "bytes=9-1" },
    { range: "bytes=0-1", "if-range": '"a"' },
  ]) {
    const whole = await api.get(fileUrl(path), headers);
    expect([whole.status, whole.bytes.length]).toEqual([200, 600_000]);
  }
  const beyond = await api.get(fileUrl(path), { range: "bytes=600000-" });
  expect([beyond.status, beyond.headers["content-range"]]).toEqual([416, "bytes */600000"]);
});

test("every write names what it started from", async ({ api }) => {
  const first = await upload(api, newPath("a.txt"), "one");
  const url = fileUrl(first.path);
  const second = (await api.put(url, "two", from(first))).body;
  expect(second).toMatchObject({ id: first.id, etag: tagOf("two") });
  const move = { path: newPath("b.txt") };

  for (const [method, body] of [["PUT", "x"], ["PATCH", move], ["DELETE"]] as const) {
    expect((await api.send(method, url, body)).status).toBe(428);
    for (const stale of [from(first), creating, from({ etag: `W/${second.etag}` }), from({ etag: "two" })]) {
      expect(await api.send(method, url, body, stale)).toMatchObject({ status: 412, body: { current: second } });
    }
  }
  expect((await api.put(url, "x", { ...from(second), "content-range": "bytes 0-0/3" })).status).toBe(400);
  expect((await api.get(url)).text).toBe("two");

  expect((await api.delete(url, from(second))).status).toBe(200);
  expect((await api.get(url)).status).toBe(404);
  expect(await api.put(url, "x", from(second))).toMatchObject({ status: 412, body: { current: null } });
  await upload(api, first.path, "three");
  for (const stale of [first, second]) expect((await api.put(url, "x", from(stale))).status).toBe(412);
  expect((await api.get(url)).text).toBe("three");
});

test("of writers that start from one file, on any server, one wins", async ({ api, shared }) => {
  const url = fileUrl(newPath("race.bin"));
  let guard: Record<string, string> = creating;
  for (const status of [201, 200]) {
    const contents = Array.from({ length: 6 }, () => randomBytes(300_000));
    const servers = [api, shared.secondServer.api];
    const answers = await Promise.all(contents.map((bytes, index) => servers[index % 2].put(url, bytes, guard)));
    expect(answers.map(({ status }) => status).sort()).toEqual([status, 412, 412, 412, 412, 412]);
    const winner = answers.findIndex((answer) => answer.status === status);
    expect((await api.get(url)).bytes.equals(contents[winner])).toBe(true);
    guard = from(answers[winner].body);
  }
});

test("files share one tree with items, and a bad path is refused", async ({ api, router }) => {
  const file = await upload(api, newPath("deep/a.png"), "a");
  const folder = file.path.split("/")[0];
  await api.create("documents", { path: `${folder}/Plan.md` });
  for (const taken of ["plan.MD", "Plan.md/b.png", "deep", "deep/A.png/b.png"].map((rest) => `${folder}/${rest}`)) {
    expect((await api.put(fileUrl(taken), "b", creating)).body.type).toBe("/problems/path-taken");
  }
  expect((await api.patch(fileUrl(file.path), { path: `${folder}/plan.md` }, from(file))).status).toBe(409);
  expect((await api.post("/documents", { title: "A", path: file.path })).status).toBe(409);
  // Next.js rewrites or redirects these before any route sees them.
  const unnormalised = router === "direct" ? ["a/../b", "%2E%2E/b", "a//b", "/a", "a/"] : [];
  for (const bad of [...unnormalised, "..%2Fb", "a%2F%2Fb", "a%00", "a%0Ab", "a/".repeat(32) + 1, "é".repeat(501)]) {
    expect((await api.put(`/files/${encodeURI(bad).replaceAll("%25", "%")}`, "b", creating)).status, bad).toBe(400);
  }
  for (const query of ["item=12", "item=people/1", "modified_at=yesterday"]) {
    expect((await api.put(`/files/${folder}/b.png?${query}`, "b", creating)).status, query).toBe(400);
  }
  const { items } = (await api.get(`/tree?folder=${folder}/deep`)).body;
  const { id, path, version, etag } = file;
  expect(items).toEqual([
    { kind: "file", name: "a.png", path, id, version, etag, size: 1, type: "image/png", visibility: "team" },
  ]);
});

test("a version outlives replacing, moving and deleting, and the feed tells each step", async ({ api }) => {
  const cursor = (await api.get("/changes?cursor=now")).body.next;
  const [withFiles, without] = [
    await api.stream(`/changes?cursor=${cursor}&files=true`),
    await api.stream(`/changes?cursor=${cursor}`),
  ];
  const first = await upload(api, newPath("a.txt"), "one");
  expect((await api.put(fileUrl(first.path), "one", from(first))).body).toEqual(first);
  const second = (await api.put(fileUrl(first.path), "two", from(first))).body;
  const moved = (await api.patch(fileUrl(first.path), { path: newPath("b.txt") }, from(second))).body;
  expect((await api.get(fileUrl(first.path))).status).toBe(404);
  await api.delete(fileUrl(moved.path), from(moved));
  const { id } = await api.create();

  const versions = (await api.get(`/file-versions?path=${first.path}`)).body.items;
  expect(versions.map(({ version }) => version)).toEqual([second.version, first.version]);
  expect((await api.get(fileUrl(first.path, first.version))).text).toBe("one");
  const steps = [
    { action: "created", path: first.path, moved_from: null },
    { action: "replaced", path: first.path },
    { action: "moved", path: moved.path, moved_from: first.path },
    { action: "deleted", path: moved.path, id: first.id },
  ];
  expect((await api.get(`/changes?cursor=${cursor}&limit=1`)).body).toMatchObject({ items: [{ id }], files: steps });
  await expect
    .poll(() => withFiles.events)
    .toMatchObject([...steps.map((data) => ({ event: "file", data })), { data: { id } }]);
  await expect.poll(() => without.events).toMatchObject([{ data: { id } }]);
  for (const stream of [withFiles, without]) stream.close();

  expect((await api.delete(`${fileUrl(moved.path)}?forever=true`, from(moved))).status).toBe(200);
  for (const { version } of versions) expect((await api.get(fileUrl("a.txt", version))).status).toBe(404);
  const { files } = (await api.get(`/changes?cursor=${cursor}`)).body;
  expect([files.at(-1).action, new Set(files.map(({ path }) => path))]).toEqual(["erased", new Set([null])]);
});

test("a resent write is made once, and its key takes no other bytes @next", async ({ api }) => {
  const [path, bytes] = [newPath("a.bin"), randomBytes(400_000)];
  const keyed = (name) => api.with({ "idempotency-key": `${path} ${name}` });
  const twins = await Promise.all([1, 2, 3].map(() => keyed("put").put(fileUrl(path), bytes, creating)));
  const file = twins[0].body;
  for (const { status, body } of twins) expect([status, body]).toEqual([201, file]);
  expect((await keyed("put").put(fileUrl(path), randomBytes(400_000), creating)).status).toBe(422);

  const moved = { ...file, path: newPath("b.bin") };
  for (const _ of [1, 2]) expect((await keyed("move").patch(fileUrl(path), moved, from(file))).body).toEqual(moved);
  for (const _ of [1, 2]) expect((await keyed("delete").delete(fileUrl(moved.path), from(file))).body).toEqual(moved);
  expect((await keyed("put").put(fileUrl(path), bytes, creating)).body).toEqual(file);
  expect((await api.get(fileUrl(path))).status).toBe(404);
});

test("nothing that could hold a script is served as a page or a script @next", async ({ api }) => {
  for (const [name, type, disposition] of [
    ["a.html", "text/html", "attachment"],
    ["a.svg", "image/svg+xml", "attachment"],
    ["a.xhtml", "application/xhtml+xml", "attachment"],
    ["a.js", "application/octet-stream", "attachment"],
    ["a.css", "application/octet-stream", "attachment"],
    ["html", "application/octet-stream", "attachment"],
    ['"; a.png', "image/png", "inline"],
    ["a.txt", "text/plain; charset=utf-8", "inline"],
  ]) {
    const url = fileUrl(newPath(name));
    const { body } = await api.put(url, "<script></script>", { ...creating, "content-type": "text/html" });
    for (const { headers } of [await api.get(url), await api.get(fileUrl(name, body.version))]) {
      expect(headers, name).toMatchObject({ "content-type": type, "x-content-type-options": "nosniff" });
      expect(headers["content-disposition"].split(";")[0]).toBe(disposition);
      expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; sandbox;/);
    }
  }
});

test("the client stores, reads, moves and deletes a file", async ({ client }) => {
  const { files } = client;
  const { id } = await client.documents.create({ title: "Page" });
  const item = { collection: "documents", id } as const;
  const first = await files.put(newPath("a #1.txt"), new Blob(["one"]), { item, modifiedAt: new Date(0) });
  const { path, etag } = first;
  expect(first.item).toEqual(item);
  expect(await files.head(path)).toEqual({ path, etag, type: "text/plain", size: 3, modified_at: first.modified_at });
  const refusal = await files.put(path, Buffer.from("two")).catch((error) => error);
  expect([refusal instanceof FileConflictError, refusal.current]).toEqual([true, first]);

  const moved = await files.move(await files.put(path, Buffer.from("two"), { replaces: first }), newPath("b.txt"));
  const textOf = async (reading) => (await buffer((await reading).body)).toString();
  expect([await textOf(files.get(moved.path)), await textOf(files.get(path, first))]).toEqual(["two", "one"]);
  await files.delete(moved);
  expect(await files.head(moved.path)).toBeUndefined();
  expect((await files.versions(path).page()).items).toHaveLength(2);
  await expect(files.delete({ path: `../documents/${id}`, etag: '"v1"' })).rejects.toMatchObject({ status: 400 });
  expect((await client.documents.get(id)).version).toBe(1);
});
