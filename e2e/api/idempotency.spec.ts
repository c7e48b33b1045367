import { randomUUID } from "node:crypto";
import { expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

const newKey = () => ({ "idempotency-key": randomUUID() });

const essentials = ({ status, text, headers: { etag, location } }) => ({ status, text, etag, location });

test("a resend of each kind of write gets the first answer and writes nothing, even after a restart", async ({
  workspace,
}) => {
  const first = await workspace.serve();
  const operations = [
    { op: "create", collection: "documents", title: "Batch" },
    { op: "delete", collection: "documents", id: 2, version: 1 },
  ];
  const writes = [
    ["POST", "/documents", { title: "One", body: "First\n" }],
    ["PUT", "/documents/1", { body: "Second\n" }, ifMatch(1)],
    ["PATCH", "/documents/1", { title: "Renamed" }, ifMatch(2)],
    ["POST", "/documents/1/merge", { base_version: 2, body: "Third\n" }],
    ["DELETE", "/documents/1", undefined, ifMatch(4)],
    ["POST", "/documents/1/restore", { from_version: 1 }, ifMatch(5)],
    ["PUT", "/documents/1/sharing", { visibility: "private" }, { "if-match": '"s1"' }],
    ["POST", "/articles", { title: "Two" }],
    ["PUT", "/articles/1/publication", { version: 1 }],
    ["DELETE", "/articles/1/publication", undefined, { "if-match": '"p1"' }],
    ["PATCH", "/articles/1", { body: "Text", version: 1 }],
    ["POST", "/batch", { operations }],
  ].map(([method, path, body, headers]) => [method, path, body, { ...headers, ...newKey() }]);
  const answers = [];
  for (const write of writes) answers.push(essentials(await first.api.send(...write)));
  expect(answers.filter(({ status }) => status >= 300)).toEqual([]);
  const feed = (await first.api.get("/changes")).body;

  await first.stop("SIGKILL");
  const { api } = await workspace.serve();
  for (const [index, write] of writes.entries()) expect(essentials(await api.send(...write))).toEqual(answers[index]);
  expect((await api.get("/changes")).body).toEqual(feed);
  expect(JSON.stringify(await workspace.query("select * from receipts"))).not.toMatch(/First|Second|Renamed/);

  const erase = ["DELETE", "/documents/2/forever", undefined, { ...ifMatch(2), ...newKey() }];
  for (const _ of times(2, String)) expect((await api.send(...erase)).body).toEqual({ deleted: true });
});

test("a key is the same quoted or not", async ({ api }) => {
  const key = randomUUID();
  const create = (header) => api.post("/documents", { title: "Once" }, { "idempotency-key": header });
  expect((await create(`"${key}"`)).body).toEqual((await create(key)).body);
  for (const header of ["", '""', "k".repeat(256)]) expectProblem(await create(header), 400);
});

test("the same key with another request is 422", async ({ api }) => {
  const { path } = await api.create();
  const key = newKey();
  const saved = (await api.save(path, 1, { body: "Mine" }, key)).body;
  expectProblem(await api.save(path, 1, { body: "Other" }, key), 422, "idempotency-key-reused");
  expectProblem(await api.save(path, 2, { body: "Mine" }, key), 422);
  expectProblem(await api.delete(path, { ...ifMatch(2), ...key }), 422);
  await expectUnchanged(api, path, saved);
});

test("a refused write does not use its key up", async ({ api }) => {
  const { path } = await api.create();
  const key = newKey();
  expectProblem(await api.save(path, 7, { body: "Mine" }, key), 412);
  expect((await api.save(path, 1, { body: "Mine" }, key)).status).toBe(200);
});

test("twins in flight together make one write @next", async ({ shared }) => {
  const apis = [shared.server.api, shared.secondServer.api];
  const twins = async (send) => {
    const key = newKey();
    const answers = (await Promise.all(times(20, (n) => send(apis[n % 2], key)))).map(essentials);
    expect(answers).toEqual(times(20, () => answers[0]));
    return answers[0];
  };
  const { location } = await twins((api, key) => api.post("/documents", { title: "Once" }, key));
  expect((await twins((api, key) => api.save(location, 1, { body: "a" }, key))).etag).toBe('"v2"');
  expect((await twins((api, key) => api.post(`${location}/merge`, { base_version: 2 }, key))).etag).toBe('"v3"');
  expect((await apis[0].get(location)).body.version).toBe(3);
});

test("a key is kept for 24 hours, and is then free again", async ({ api, shared }) => {
  const key = newKey();
  const where = `where key = '${key["idempotency-key"]}'`;
  const first = (await api.post("/documents", { title: "Once" }, key)).body;
  const [{ expires_at }] = await shared.workspace.query(`select expires_at from receipts ${where}`);
  expect((Date.parse(expires_at) - Date.parse(first.updated_at)) / 3_600_000).toBeCloseTo(24, 1);
  await shared.workspace.query(`update receipts set expires_at = '${first.updated_at}' ${where}`);
  expect(await api.post("/documents", { title: "Again" }, key)).toMatchObject({
    status: 201,
    body: { title: "Again" },
  });
});
