import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { startTeam } from "../support/team";

test("publishing pins one version at a public page, while editing goes on in private @next", async ({ workspace }) => {
  const server = await workspace.serve();
  const { session } = (await startTeam(server)).admin;
  const { path, item } = await session.create("articles", { body: "First **draft**" });
  const publication = `${path}/publication`;
  expect((await session.get(publication)).body).toEqual({ published: null, taken_down: false, etag: '"p0"' });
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
  expect((await session.delete(publication, { "if-match": '"p2"' })).body).toEqual({
    published: null,
    taken_down: false,
    etag: '"p3"',
  });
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

test("a public page keeps scripts as text, and forbids them besides @next", async ({ api }) => {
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

test("a page shows no front matter or comments, and its 304 keeps its policy @next", async ({ api }) => {
  const body = "---\nmargin: thin\n---\nFour coins. <!-- three will do -->\n\n%% ask first %%\n\n`<!-- code -->`";
  const { id, path } = await api.create("articles", { body });
  await api.put(`${path}/publication`, { version: 1 });
  const page = await api.get(`/p/${id}`);
  expect(page.text).toContain('<p dir="auto">Four coins.</p>\n<p dir="auto"><code>&lt;!-- code --&gt;</code></p>');
  expect(page.text).not.toMatch(/thin|three|ask/);

  const again = await api.get(`/p/${id}`, { "if-none-match": page.headers.etag });
  expect(again.status).toBe(304);
  expect(again.headers["content-security-policy"]).toBe(page.headers["content-security-policy"]);
});

test("an admin sees every public page and can withdraw it, but learns nothing private", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const [owner, other] = [await invite("Owner"), await invite("Other")];
  const { id, path } = await owner.session.create("articles", { title: "Public title", visibility: "private" });
  await owner.session.put(`${path}/publication`, { version: 1 });
  await owner.session.save(path, 1, { title: "Private title" });
  await admin.session.patch(`/people/${owner.id}`, { active: false });

  expect((await other.session.get("/publications")).body.items).toEqual([]);
  expectProblem(await other.session.delete(`${path}/publication`, { "if-match": '"p1"' }), 404);
  const { items } = (await admin.session.get("/publications")).body;
  expect(items).toMatchObject([{ id, title: "Public title", published: { version: 1, published_by: "Owner" } }]);
  expectProblem(await admin.session.get(path), 404);
  expectProblem(await admin.session.put(`${path}/publication`, { version: 2 }), 404);
  expect((await server.api.get(`/p/${id}`)).status).toBe(200);

  const headers = { "if-match": items[0].etag, "idempotency-key": "withdraw" };
  const withdrawn = await admin.session.delete(`${path}/publication`, headers);
  expect(withdrawn.body.published).toBeNull();
  expect((await admin.session.delete(`${path}/publication`, headers)).body).toEqual(withdrawn.body);
  expect((await server.api.get(`/p/${id}`)).status).toBe(404);
  expect((await admin.session.get("/publications")).body.items).toEqual([]);
  expectProblem(await admin.session.get(`${path}/publication`), 404);
});
