import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

const update = (collection, id, version, body = "Batch") => ({ op: "update", collection, id, version, body });
const create = { op: "create", collection: "documents", title: "New" };

test("a batch creates, updates and deletes across both collections", async ({ api }) => {
  const [document, article] = [await api.create(), await api.create("articles")];
  const operations = [
    create,
    update("documents", document.id, 1),
    update("documents", document.id, 2, "Twice"),
    { op: "delete", collection: "articles", id: article.id, version: 1, body: "Ignored" },
  ];
  const { status, body } = await api.post("/batch", { operations });
  expect(status).toBe(200);
  expect(body.results).toMatchObject([
    { collection: "documents", title: "New", version: 1, deleted: false },
    { id: document.id, version: 2, etag: '"v2"' },
    { id: document.id, version: 3 },
    { collection: "articles", id: article.id, version: 2, deleted: true },
  ]);
  expect((await api.get(`/documents/${body.results[0].id}`)).status).toBe(200);
  expect((await api.get(document.path)).body).toMatchObject({ title: "Hello", body: "Twice" });
  expect((await api.get(`${article.path}/versions/2`)).body).toMatchObject({ action: "trashed", body: "World" });
});

test("a refused batch reports every conflict and leaves nothing behind @next", async ({ api }) => {
  const [fine, stale, trashed] = [await api.create(), await api.create("articles"), await api.create()];
  await api.delete(trashed.path, ifMatch(1));
  const { next } = (await api.get("/changes?cursor=now")).body;
  const good = [create, update("documents", fine.id, 1)];

  const operations = [...good, update("articles", stale.id, 0), update("documents", trashed.id, 1), good[1]];
  const answer = await api.post("/batch", { operations });
  expectProblem(answer, 409, "conflict");
  expect(answer.body.conflicts).toEqual([
    { index: 2, current_version: 1, deleted: false },
    { index: 3, current_version: 2, deleted: true },
    { index: 4, current_version: 1, deleted: false },
  ]);
  const missing = await api.post("/batch", { operations: [...good, update("documents", 999999, 1)] });
  expectProblem(missing, 404);
  expect(missing.body.detail).toContain("operation 2");

  await expectUnchanged(api, fine.path, fine.item);
  expect((await api.get(`/changes?cursor=${next}`)).body.items).toEqual([]);
  expect((await api.get("/documents?limit=1")).body.items[0].id).toBe(fine.id);
});

test("a batch holds at most 500 valid operations", async ({ api }) => {
  expectProblem(await api.post("/batch", { operations: times(501, () => create) }), 400);
  const invalid =
    '{"operations":[{"op":"update","collection":"documents","id":1,"version":1.0},{"op":"delete","collection":"notes","id":1},{"op":"move"}]}';
  const fields = (await api.post("/batch", invalid)).body.errors.map(({ field }) => field);
  expect(fields).toEqual([
    "operations.0.version",
    "operations.1.collection",
    "operations.1.version",
    "operations.2.op",
  ]);
  expect((await api.post("/batch", { operations: times(500, () => create) })).body.results).toHaveLength(500);
});

test("batches that touch the same items in opposite order give one winner and no 500", async ({ workspace }) => {
  const servers = await Promise.all([workspace.serve(), workspace.serve()]);
  const ids = await Promise.all(times(10, async () => (await servers[0].api.create()).id));
  for (let version = 1; version <= 10; version++) {
    const send = (n) => {
      const operations = (n % 2 ? ids : ids.toReversed()).map((id) => update("documents", id, version, `by ${n}`));
      return servers[n % 2].api.post("/batch", { operations });
    };
    expect(countStatuses(await Promise.all(times(8, send)))).toEqual({ 200: 1, 409: 7 });
    expect(await workspace.query("select distinct body from items")).toHaveLength(1);
  }
});

test("a small batch that would rewrite large items over and over is refused", async ({ api }) => {
  const body = "word ".repeat(200_000);
  const { path, id, item } = await api.create("documents", { body });
  const small = await api.create();
  const renames = (id, count, first = 1) =>
    times(count, (n) => ({ op: "update", collection: "documents", id, version: first + n, title: `Title ${n}` }));
  for (const operations of [
    renames(id, 100),
    [{ op: "update", collection: "documents", id: small.id, version: 1, body }, ...renames(small.id, 100, 2)],
    [{ op: "create", collection: "documents", title: "New", body }, ...renames(small.id + 1, 100)],
  ]) {
    expectProblem(await api.post("/batch", { operations }), 413, "too-large");
  }
  await expectUnchanged(api, path, item);
  await expectUnchanged(api, small.path, small.item);
  expect((await api.post("/batch", { operations: renames(id, 3) })).status).toBe(200);
});
