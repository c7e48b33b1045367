import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { share, startTeam } from "../support/team";

const pinnedTitles = async (api) => (await api.get("/pins")).body.items.map(({ title }) => title);

test("pins are each person's own, pass to the first account, and show only what may be read", async ({ workspace }) => {
  const server = await workspace.serve();
  const early = await server.api.create("documents", { title: "Early" });
  await server.client.documents.pin(early.id);
  const { admin, invite } = await startTeam(server);
  const viewer = await invite("Vic", "viewer");
  expect(await pinnedTitles(admin.session)).toEqual(["Early"]);
  expect(await pinnedTitles(viewer.session)).toEqual([]);

  const secret = await admin.session.create("articles", { title: "Secret", visibility: "private" });
  const grant = { people: [{ id: viewer.id, access: "view" }] };
  await share(admin.session, secret.path, grant);
  const { next } = (await admin.session.get("/changes?cursor=now")).body;
  for (const { path } of [early, secret, early]) {
    expect((await viewer.session.put(`${path}/pin`)).body).toEqual({ pinned: true });
  }
  expect((await viewer.session.get("/pins")).body.items).toMatchObject([
    { collection: "documents", id: early.id, title: "Early", version: 1 },
    { collection: "articles", id: secret.id, title: "Secret" },
  ]);
  expect((await admin.session.get(`/changes?cursor=${next}`)).body.items).toEqual([]);

  await share(admin.session, secret.path, { people: [] });
  expect(await pinnedTitles(viewer.session)).toEqual(["Early"]);
  await share(admin.session, secret.path, grant);
  expect((await viewer.session.delete(`${early.path}/pin`)).body).toEqual({ pinned: false });
  expect(await pinnedTitles(viewer.session)).toEqual(["Secret"]);
  expect(await pinnedTitles(admin.session)).toEqual(["Early"]);

  await admin.session.delete(early.path, ifMatch(1));
  expect(await pinnedTitles(admin.session)).toEqual([]);
  expectProblem(await viewer.session.put(`${early.path}/pin`), 404, "not-found");
  await admin.session.post(`${early.path}/restore`, {}, ifMatch(2));
  expect(await pinnedTitles(admin.session)).toEqual(["Early"]);
  expect(await pinnedTitles(viewer.session)).toEqual(["Secret"]);
  await admin.session.delete(early.path, ifMatch(3));
  expect((await admin.session.delete(`${early.path}/forever`, ifMatch(4))).status).toBe(200);
  expect(await pinnedTitles(admin.session)).toEqual([]);
});

test("a pin past the limit is refused, and a resent one does not undo a later unpin", async ({ workspace }) => {
  const { api, client } = await workspace.serve();
  const create = { op: "create", collection: "documents", title: "Page" } as const;
  const ids = (await client.batch(Array(101).fill(create))).map(({ id }) => id);
  const answers = await Promise.all(ids.map((id) => api.put(`/documents/${id}/pin`)));
  const refused = answers.filter(({ status }) => status !== 200);
  expect(refused).toHaveLength(1);
  expectProblem(refused[0], 409, "conflict");

  const [{ id }] = await client.pins();
  await client.documents.pin(id, { idempotencyKey: "again" });
  expect(await client.pins()).toHaveLength(100);
  await client.documents.unpin(id);
  await client.documents.pin(id, { idempotencyKey: "again" });
  expect(await client.pins()).toHaveLength(99);
});
