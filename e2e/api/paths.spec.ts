import { bothCollections, countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { createAt, itemsAt, namesIn, newFolder } from "../support/folders";
import { ifMatch } from "../support/http";

test("a path keeps its spelling, and is found and taken in any case or Unicode form", async ({ api }) => {
  const folder = newFolder();
  const { item } = await api.create("documents", { path: `${folder}/Guides/Caf\u00e9.md` });
  expect(item.path).toBe(`${folder}/Guides/Caf\u00e9.md`);
  const { body, ...summary } = item;
  const respelled = `${folder}/GUIDES/cafe\u0301.MD`;
  expect(await itemsAt(api, respelled)).toEqual([summary]);
  expect(await itemsAt(api, respelled, "articles")).toEqual([]);
  expect(await itemsAt(api, "../nothing")).toEqual([]);

  // The same path, that of its folder, and one below it.
  for (const path of [respelled, `${folder}/guides`, `${respelled}/Child.md`]) {
    expectProblem(await api.post("/articles", { title: "Twin", path }), 409, "path-taken");
  }
  expectProblem(await api.post("/articles", { title: "Twin", folder: respelled }), 409, "path-taken");
  expect((await api.create("articles", { path: `${folder}/Guides.md` })).item.path).toBe(`${folder}/Guides.md`);
  expect((await api.create("articles", { path: `${folder}/LICENSE` })).item.path).toBe(`${folder}/LICENSE`);
  expect((await api.post("/articles", item)).body.path).toBe(`${folder}/Guides/Caf\u00e9 (2).md`);
});

test("a path or a folder that breaks a rule is refused, and the longest and deepest are stored", async ({ api }) => {
  const folder = newFolder();
  const { item, path: address } = await api.create("documents", { folder });
  const bad = [
    ...["", "/a.md", "a//b.md", "../a.md", "a\u0000", "a".repeat(1001), `${"a/".repeat(32)}a`, 7].map((path) => ({
      path,
    })),
    ...["a/", `${"a/".repeat(31)}a`, "a".repeat(990)].map((folder) => ({ folder })),
    { folder: "a", path: "b/c.md" },
  ];
  for (const fields of bad) {
    const created = await api.post("/documents", { title: "Bad", ...fields });
    for (const answer of [created, await api.save(address, 1, fields)]) {
      expectProblem(answer, 400, "invalid-request");
      expect(answer.body.errors[0].field).toBe(Object.keys(fields)[0]);
    }
  }
  await expectUnchanged(api, address, item);
  const deepest = [folder, ...times(31, (level) => `${level}\ufdfa`.repeat(6))].join("/");
  const longest = `${folder}/${times(330, (at) => String.fromCharCode(0x958 + ((at * at) % 7))).join("")}`;
  expect((await createAt(api, [deepest, longest])).map(({ path }) => path)).toEqual([deepest, longest]);
});

for (const collection of bothCollections) {
  test(`${collection}: a name follows the title until someone names it`, async ({ api }) => {
    const folder = newFolder();
    const { item, path: address } = await api.create(collection, { title: "One", folder });
    await api.create("documents", { title: "Taken", folder });
    let current = item;
    const expectSaved = async (changes: object, path: string) => {
      current = (await api.save(address, current.version, changes)).body;
      expect(current.path).toBe(`${folder}/${path}`);
    };
    await expectSaved({ ...current, title: "Two: a/b" }, "Two a b.md");
    await expectSaved({ title: "taken" }, "taken (2).md");
    await expectSaved({ title: "taken?" }, "taken (2).md");
    await expectSaved({ folder: `${folder}/a` }, "a/taken.md");
    await expectSaved({ path: `${folder}/b/taken.md` }, "b/taken.md");
    current = (await api.post(`${address}/merge`, { base_version: current.version, title: "Merged" })).body;
    expect(current.path).toBe(`${folder}/b/Merged.md`);
    current = (await api.post(`${address}/import`, { base_version: current.version, title: "Imported" })).body;
    expect(current.path).toBe(`${folder}/b/Imported.md`);
    await expectSaved({ path: `${folder}/b/IMPORTED.md` }, "b/IMPORTED.md");
    await expectSaved({ title: "Three" }, "b/IMPORTED.md");
    await expectSaved({ folder }, "IMPORTED.md");

    const moves = (await api.get(`${address}/versions`)).body.items.filter(({ moved }) => moved);
    expect(moves.map(({ version }) => version)).toEqual([11, 9, 6, 5]);
    const moved = { from: `${folder}/a/taken.md`, to: `${folder}/b/taken.md` };
    expect((await api.get(`${address}/versions/6`)).body.moved).toEqual(moved);
  });
}

test("a made name gets past the names that people gave", async ({ api }) => {
  const folder = newFolder();
  const given = ["Log", "Log (2024)", ...times(40, (index) => `Log (${index + 2})`)];
  await createAt(
    api,
    given.map((name) => `${folder}/${name}.md`),
  );
  for (const number of [42, 43]) {
    expect((await api.create("articles", { title: "Log", folder })).item.path).toBe(`${folder}/Log (${number}).md`);
  }
});

test("a move is guarded, and one to a taken path writes nothing, alone or in a batch", async ({ api }) => {
  const folder = newFolder();
  const [a, b] = await createAt(api, [`${folder}/a.md`, `${folder}/b.md`]);
  const address = `/documents/${a.id}`;
  expectProblem(await api.save(address, 2, { path: `${folder}/c.md` }), 412);
  expectProblem(await api.save(address, 1, { path: `${folder}/B.md`, body: "New" }), 409, "path-taken");
  const move = ({ id }, name: string, version = 1) => {
    return { op: "update", collection: "documents", id, version, path: `${folder}/${name}` };
  };
  const refused = await api.post("/batch", { operations: [move(a, "c.md"), move(b, "c.md")] });
  expectProblem(refused, 409, "path-taken");
  expect(refused.body.errors[0].field).toBe("operations.1");
  expectProblem(await api.post("/batch", { operations: [move(a, "c.md", 9), move(b, "a.md")] }), 409, "conflict");
  await expectUnchanged(api, address, { ...a, body: "", collection: undefined, deleted: undefined });

  const swap = [{ operations: [move(a, "c.md"), move(b, "a.md"), move(a, "b.md", 2)] }, { "idempotency-key": folder }];
  const swapped = (await api.post("/batch", ...swap)).body;
  expect(await itemsAt(api, `${folder}/b.md`)).toMatchObject([{ id: a.id, version: 3 }]);
  await api.save(address, 3, { path: `${folder}/d.md` });
  expect((await api.post("/batch", ...swap)).body).toEqual(swapped);
});

test("an item that is sent back whole moves only if its path was edited", async ({ api }) => {
  const folder = newFolder();
  const { item, path: address } = await api.create("documents", {
    title: "A",
    folder,
    updated_at: "2020-01-01T00:00:00Z",
  });
  const pathAfter = async (version: number, sent: object) => (await api.save(address, version, sent)).body.path;
  expect(await pathAfter(1, { ...item, title: "B" })).toBe(`${folder}/B.md`);
  expect(await pathAfter(2, { ...item, title: "B", body: "From the same copy" })).toBe(`${folder}/B.md`);
  expect(await pathAfter(3, { ...item, path: `${folder}/C.md` })).toBe(`${folder}/C.md`);
  expect(await pathAfter(4, { ...(await api.get(address)).body, path: item.path })).toBe(item.path);
});

test("a merge moves an item only if it asks to, and never undoes another's move", async ({ api }) => {
  const folder = newFolder();
  const { item, path: address } = await api.create("documents", { path: `${folder}/a.md` });
  await api.save(address, 1, { path: `${folder}/theirs.md` });
  const merge = (fields: object) => api.post(`${address}/merge`, { base_version: 1, ...fields });
  const merged = (await merge({ ...item, body: "Mine" })).body;
  expect(merged).toMatchObject({ path: `${folder}/theirs.md`, body: "Mine" });
  expectProblem(await merge({ path: `${folder}/mine.md` }), 409, "conflict");
  await expectUnchanged(api, address, merged);
  expect((await merge({ base_version: 2, path: `${folder}/mine.md` })).body.path).toBe(`${folder}/mine.md`);
});

test("the trash frees a path, and a restore takes a free one", async ({ api }) => {
  const folder = newFolder();
  const named = await api.create("documents", { path: `${folder}/Plan.md` });
  const nested = await api.create("documents", { title: folder, folder: `${folder}/old` });
  const alone = await api.create("documents", { title: "Alone", folder });
  for (const { path } of [named, nested, alone]) await api.delete(path, ifMatch(1));
  expect(await namesIn(api, folder)).toEqual([]);
  const trashed = await api.get(`/documents?trashed=true&path=${folder}/plan.md`);
  expect(trashed.body.items).toMatchObject([{ id: named.id, path: `${folder}/Plan.md` }]);

  await createAt(api, [`${folder}/plan.md`, `${folder}/old`]);
  const restore = async ({ path }) => (await api.post(`${path}/restore`, {}, ifMatch(2))).body.path;
  expect(await restore(named)).toBe(`${folder}/Plan (2).md`);
  expect(await restore(nested)).toBe(`${folder}.md`);
  expect(await restore(alone)).toBe(`${folder}/Alone.md`);
});

test("writers who race for a path get it once, and those who race with a title each get a name", async ({ shared }) => {
  const folder = newFolder();
  const apis = [shared.server.api, shared.secondServer.api];
  const movers = await createAt(
    apis[0],
    times(6, (index) => `${folder}/from/${index}.md`),
  );
  const path = `${folder}/Prize.md`;
  const answers = await Promise.all([
    ...movers.map(({ id }, index) => apis[index % 2].save(`/documents/${id}`, 1, { path })),
    ...times(6, (index) => apis[index % 2].post("/articles", { title: "Racer", path })),
  ]);
  expect(countStatuses(answers)[409]).toBe(11);
  await Promise.all(times(12, (index) => apis[index % 2].create("documents", { title: "Same", folder })));
  const numbered = times(11, (index) => `Same (${index + 2}).md`);
  expect(await namesIn(apis[0], folder)).toEqual(["from", "Prize.md", "Same.md", ...numbered]);
});

test("an import gives an item its dates, but none from the future", async ({ api }) => {
  const dates = { created_at: "2019-03-01T12:00:00+02:00", updated_at: "2020-04-05T06:07:08Z" };
  const stored = { created_at: "2019-03-01T10:00:00.000Z", updated_at: "2020-04-05T06:07:08.000Z" };
  const cursor = (await api.get("/changes?cursor=now")).body.next;
  const started = new Date().toISOString();
  const { path } = await api.create("documents", dates);
  expect((await api.get(path)).body).toMatchObject(stored);
  expect((await api.get(`/changes?cursor=${cursor}`)).body.items[0].changed_at >= started).toBe(true);
  expect(await createAt(api, [`${newFolder()}/a.md`], dates)).toMatchObject([stored]);
  const { item } = await api.create("documents", { updated_at: "2999-01-01T00:00:00Z" });
  expect(item.updated_at <= new Date().toISOString()).toBe(true);
  expectProblem(await api.post("/documents", { title: "Bad", created_at: "2019-02-30T00:00:00Z" }), 400);
});
