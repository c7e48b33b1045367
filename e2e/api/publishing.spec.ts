import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { startTeam } from "../support/team";

test("publishing pins one version at a public page, while editing goes on in private", async ({ workspace }) => {
  const server = await workspace.serve();
  const { session } = (await startTeam(server)).admin;
  const { path, item } = await session.create("articles", { body: "First **draft**" });
  const publication = `${path}/publication`;
  expect((await session.get(publication)).body).toEqual({ published: null, etag: '"p0"' });
  expect((await server.api.get("/p/1")).status).toBe(404);

  const { published } = (await session.put(publication, { version: 1 })).body;
  expect(published).toMatchObject({ version: 1, path: "/p/1", published_by: "Admin" });
  await expectUnchanged(session, path, item);
  expect((await session.get("/changes")).body.items).toMatchObject([{ version: 1 }, { version: 1 }]);
  const page = await server.api.get("/p/1");
  expect(page.text).toContain("First <strong>draft</strong>");
  const revisit = () => server.api.get("/p/1", { "if-none-match": page.headers.etag });

  await session.save(path, 1, { body: "Second draft" });
  expect(await session.put(publication, { version: 1 })).toMatchObject({ status: 409, body: { current_version: 2 } });
  expectProblem(await session.put(publication, {}), 400);
  expectProblem(await session.put(publication, { version: 2 }, { "if-match": '"p0"' }), 412);
  expect((await revisit()).status).toBe(304);
  await session.put(publication, { version: 2 }, { "if-match": '"p1"' });
  expect((await revisit()).text).toContain("Second draft");

  expectProblem(await session.delete(publication), 428);
  expectProblem(await session.delete(publication, { "if-match": '"p1"' }), 412);
  expect((await server.api.get("/p/1")).status).toBe(200);
  expect((await session.delete(publication, { "if-match": '"p2"' })).body).toEqual({ published: null, etag: '"p3"' });
  expect((await server.api.get("/p/1", { "if-none-match": "*" })).status).toBe(404);
});

test("trashing withdraws an article, and restoring does not publish it again", async ({ api }) => {
  const { path, id } = await api.create("articles");
  await api.put(`${path}/publication`, { version: 1 });
  await api.delete(path, ifMatch(1));
  expectProblem(await api.put(`${path}/publication`, { version: 2 }), 404);
  await api.post(`${path}/restore`, {}, ifMatch(2));
  expect((await api.get(`/p/${id}`)).status).toBe(404);
  expect((await api.get(`${path}/publication`)).body.published).toBeNull();
});

test("a public page keeps scripts as text, and forbids them besides", async ({ api }) => {
  const attack = '</title><script>alert(1)</script> <img src=x onerror="alert(1)">';
  const { path, id } = await api.create("articles", { title: attack, body: `${attack}\n\n[a](javascript:alert(1))` });
  await api.put(`${path}/publication`, { version: 1 });
  const { text, headers } = await api.get(`/p/${id}`);
  expect(text).toContain("&lt;script&gt;");
  expect(text).not.toMatch(/<script|<img|javascript:/);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; style-src 'self';/);
});

test("the item's tag on its publication or sharing is refused as the wrong kind, not as stale", async ({ api }) => {
  const { path } = await api.create("articles");
  for (const setting of ["publication", "sharing"]) {
    const refused = await api.put(`${path}/${setting}`, { version: 1 }, ifMatch(1));
    expectProblem(refused, 412);
    expect(refused.body.detail).toContain(`the tag of its ${setting}`);
    expect((await api.get(`${path}/${setting}`)).body).toEqual(refused.body.current);
  }
});
