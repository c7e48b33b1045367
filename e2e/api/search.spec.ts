import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { times } from "../support/expectations";
import { expect } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { createAll, find, marked, test, titles } from "../support/searching";

test("another server sees each save, trashing and restore at once", async ({ api, workspace }) => {
  const other = (await workspace.serve()).api;
  const { path } = await api.create("documents", { title: "Notes", body: "word1x" });
  for (let version = 1; version < 15; version++) {
    await api.save(path, version, { title: "Notes", body: `word${version + 1}x` });
    const [now, before] = await Promise.all([titles(other, `word${version + 1}x`), titles(api, `word${version}x`)]);
    expect({ now, before }).toEqual({ now: ["Notes"], before: [] });
  }
  await api.delete(path, ifMatch(15));
  expect(await titles(other, "notes")).toEqual([]);
  await api.post(`${path}/restore`, { from_version: 3 }, ifMatch(16));
  expect(await titles(other, "word3x")).toEqual(["Notes"]);
});

test("a save that a crash kept from the index is found after the restart", async ({ workspace }) => {
  const server = await workspace.serve();
  await server.api.create("documents", { title: "Survivor" });
  await server.stop("SIGKILL");
  expect(await titles((await workspace.serve()).api, "survivor")).toEqual(["Survivor"]);
});

test("a 5 MiB body of distinct words is searchable from its first word to its last", async ({ api }) => {
  const middle = times(640_000, (index) => `w${(index + 36 ** 4).toString(36)}q`).join(" ");
  const body = `aardvark ${middle} ${"x".repeat(5 * 1024 * 1024 - middle.length - 19)} zymology`;
  const { path } = await api.create("documents", { title: "Huge", body });
  await api.create("documents", { title: "Small", body: "aardvark zymo" });

  expect(await titles(api, "aardvark zymo")).toEqual(["Small", "Huge"]);
  expect(await titles(api, "huge zymology")).toEqual(["Huge"]);
  expect(await titles(api, "zymology absent")).toEqual([]);
  const [{ snippet, snippet_marks }] = (await find(api, "zymology")).items;
  expect(marked(snippet, snippet_marks)).toEqual(["zymology"]);
  const phrase = middle.split(" ").slice(-3).join(" ");
  expect((await find(api, `"${phrase}"`)).items).toMatchObject([
    { title: "Huge", passage: expect.stringContaining(phrase) },
  ]);

  await api.save(path, 1, { title: "Huge", body: "Short again" });
  expect(await titles(api, "zymology")).toEqual([]);
});

test("private items neither show nor crowd out what may be read", async ({ api, workspace }) => {
  const admin = await api.signIn(await workspace.addUser("Example Admin", "admin"));
  const owner = await api.signIn(await workspace.addUser("Example Owner", "editor"));
  await owner.create("documents", { title: "Open", body: "merger" });
  const { path } = await owner.create("articles", { title: "Shared merger", visibility: "private" });
  await createAll(
    owner,
    times(300, () => ({ title: "Merger", visibility: "private" })),
  );

  expect((await api.get("/search?q=merger")).status).toBe(401);
  expect(await find(admin, "merger", { limit: 1 })).toMatchObject({ items: [{ title: "Open" }], next: null });
  expect(await titles(owner, "merger", { limit: 2 })).toEqual(["Merger", "Merger"]);

  await owner.put(`${path}/sharing`, { people: [{ id: admin.user.id, access: "view" }] }, { "if-match": '"s1"' });
  expect(await titles(admin, "merger")).toEqual(["Shared merger", "Open"]);
  await owner.put(`${path}/sharing`, { people: [] }, { "if-match": '"s2"' });
  expect(await titles(admin, "merger")).toEqual(["Open"]);
});

for (const others of [0, 400]) {
  test(`deleting forever removes the words of every version, among ${others} items`, async ({
    workspace,
    database,
  }) => {
    const server = await workspace.serve();
    const { api } = server;
    const noise = () => times(600, () => randomBytes(6).toString("hex")).join(" ");
    if (others)
      await createAll(
        api,
        times(others, () => ({ title: "Other", body: noise() })),
      );
    const { path } = await api.create("documents", { title: "Doomed", body: "xylophonist" });
    expect(await titles(api, "xylophonist")).toEqual(["Doomed"]);
    await api.save(path, 1, { title: "Doomed", body: "quizzically" });
    expect(await titles(api, "quizzically")).toEqual(["Doomed"]);
    await api.delete(path, ifMatch(2));
    expect((await api.delete(`${path}/forever`, ifMatch(3))).status).toBe(200);

    expect(await workspace.query("select 1 from search_entries")).toHaveLength(others);
    expect(await workspace.query("select 1 from search_sketches")).toHaveLength(others);
    expect(await workspace.query("select 1 from search_terms")).toHaveLength(others);
    expect(await titles(api, "doomed")).toEqual([]);
    if (database === "postgres") return;
    await expect.poll(() => workspace.query("select 1 from search_erasures")).toEqual([]);
    await server.stop("SIGTERM");
    // The index leaves out letters that a term shares with the one before it.
    expect(readFileSync(workspace.file, "latin1").match(/lophonist|izzically|oomed/g)).toBeNull();
  });
}
