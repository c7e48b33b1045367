import { expectProblem, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

const dataOf = ({ events }) => events.map(({ data }) => data);

test("polling gives every change in commit order, and always a cursor", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const empty = (await api.get("/changes")).body;
  expect(empty).toEqual({ items: [], next: expect.any(String) });
  const { path } = await api.create();
  await api.create("articles");
  await api.save(path, 9, {});
  await api.save(path, 1, {});
  await api.delete(path, ifMatch(2));

  const first = (await api.get(`/changes?limit=3&cursor=${empty.next}`)).body;
  expect(first.items).toMatchObject([
    { collection: "documents", id: 1, version: 1, deleted: false },
    { collection: "articles", id: 1, version: 1, deleted: false },
    { collection: "documents", id: 1, version: 2, deleted: false },
  ]);
  const second = (await api.get(`/changes?cursor=${first.next}`)).body;
  expect(second.items).toMatchObject([{ collection: "documents", id: 1, version: 3, deleted: true }]);
  for (const cursor of [second.next, "now"]) {
    expect((await api.get(`/changes?cursor=${cursor}`)).body).toEqual({ items: [], next: second.next });
  }
  for (const cursor of ["999", "x"]) expectProblem(await api.get(`/changes?cursor=${cursor}`), 400);
});

test("a stream replays, goes live with another process's writes, and resumes from Last-Event-ID @next", async ({
  workspace,
}) => {
  const [{ api }, other] = await Promise.all([workspace.serve(), workspace.serve()]);
  const { path } = await api.create();
  const stream = await api.stream("/changes", { "accept-encoding": "gzip" });
  expect(stream.headers["content-type"]).toBe("text/event-stream");
  await api.save(path, 1, {});
  await other.api.save(path, 2, {});
  await expect.poll(() => dataOf(stream)).toEqual((await api.get("/changes")).body.items);
  stream.close();

  const resumed = await other.api.stream("/changes?cursor=0", { "last-event-id": stream.events[1].id });
  await api.save(path, 3, {});
  await expect.poll(() => dataOf(resumed).map(({ version }) => version)).toEqual([3, 4]);
  expect((await api.send("HEAD", "/changes", undefined, { accept: "text/event-stream" })).status).toBe(200);
});

test("nothing is skipped while two servers commit side by side", async ({ workspace }) => {
  const servers = await Promise.all([workspace.serve(), workspace.serve()]);
  const stream = await servers[0].api.stream("/changes");
  const writing = Promise.all(
    times(16, async (writer) => {
      const { api } = servers[writer % 2];
      const { path } = await api.create();
      for (let version = 1; version < 40; version++) await api.save(path, version, { body: `${version}` });
    }),
  );
  const polled = [];
  for (let cursor = "", turn = 0; polled.length < 640; turn++) {
    const { items, next } = (await servers[turn % 2].api.get(`/changes?cursor=${cursor}`)).body;
    polled.push(...items);
    cursor = next;
  }
  await writing;
  for (const id of new Set(polled.map((change) => change.id))) {
    expect(polled.filter((change) => change.id === id).map(({ version }) => version)).toEqual(times(40, (n) => n + 1));
  }
  await expect.poll(() => dataOf(stream)).toEqual(polled);
});

test("presence shows who has an item open and who has unsaved edits, across servers", async ({ workspace }) => {
  const [{ api }, other] = await Promise.all([workspace.serve(), workspace.serve()]);
  const { path, id } = await api.create();
  const stream = await api.stream("/changes?cursor=now&presence=true");
  const plain = await api.stream("/changes?cursor=now");
  const heard = (count) =>
    expect.poll(() => stream.events).toMatchObject(times(count, () => ({ event: "presence", data: { id } })));

  await other.api.put(`${path}/presence/tab-1`, { unsaved: false });
  await heard(1);
  await other.api.put(`${path}/presence/tab-1`, { unsaved: true });
  await heard(2);
  expect((await api.get(`${path}/presence`)).body.items).toEqual([
    { editor: "tab-1", user_id: null, name: null, unsaved: true },
  ]);
  await workspace.query("update presence set expires_at = '2000-01-01T00:00:00.000Z'");
  await heard(3);
  expect((await api.put(`${path}/presence/tab-2`, { unsaved: false })).body.items).toMatchObject([{ editor: "tab-2" }]);
  expect((await other.api.delete(`${path}/presence/tab-2`)).body.items).toEqual([]);
  expect(plain.events).toEqual([]);
});
