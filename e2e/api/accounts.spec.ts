import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { cookieOf } from "../support/http";
import { secretOf, startTeam } from "../support/team";
import { password } from "../support/workspace";

const signIn = (api, email, typed = password) => api.post("/session", { email, password: typed });

test("the first account turns on team mode in every running server, and takes over what exists", async ({
  workspace,
}) => {
  const [server, other] = await Promise.all([workspace.serve(), workspace.serve()]);
  const { path, item } = await other.api.create("documents", { visibility: "private" });
  const stream = await other.api.stream("/changes");
  const { admin } = await startTeam(server);

  const refused = await other.api.get(path);
  expectProblem(refused, 401, "unauthenticated");
  expect(refused.headers["www-authenticate"]).toMatch(/^Bearer/);
  await stream.ended;
  const elsewhere = other.api.with({ cookie: admin.cookie, host: "docs.example.com" });
  expect((await elsewhere.get(path)).body).toEqual(item);
  expect((await elsewhere.save(path, 1, {})).body.updated_by).toBe("Admin");
  expect((await elsewhere.get(`${path}/sharing`)).body.owner).toEqual({ id: admin.id, name: "Admin" });
  expect((await other.api.get("/session")).body).toEqual({
    mode: "team",
    user: null,
    workspace: null,
    needs_code: false,
  });
});

for (const env of [{ HOST: "0.0.0.0" }, { PUBLIC_URL: "https://docs.example.com" }]) {
  test(`with ${Object.keys(env)} and no account, only the code from the log lets anyone in, once @next`, async ({
    workspace,
  }) => {
    const { api, printed } = await workspace.serve(env);
    const [, code] = await printed(/Set-up code: (\S+)/);
    expect((await api.get("/session")).body).toEqual({ mode: "setup", user: null, workspace: null, needs_code: true });
    expectProblem(await api.get("/documents"), 401);
    const first = (n, typed) => api.post("/people", { name: "A", email: `a${n}@example.com`, password, code: typed });
    for (const wrong of [undefined, "", "00000-00000-00000-00000"]) expectProblem(await first(0, wrong), 403);

    const answers = await Promise.all(times(3, (n) => first(n, ` ${code.toUpperCase()} `)));
    expect(countStatuses(answers)).toEqual({ 201: 1, 403: 2 });
    const [cookie] = answers.find(({ status }) => status === 201).headers["set-cookie"];
    expect(cookie).toMatch(/HttpOnly.*SameSite=Lax/);
    expect(cookie.includes("; Secure")).toBe("PUBLIC_URL" in env);
    expect(await workspace.query("select role from users")).toEqual([{ role: "admin" }]);
  });
}

test("signing in, changing the password and signing out @next", async ({ workspace }) => {
  const server = await workspace.serve();
  const { api } = server;
  const { admin } = await startTeam(server);
  const wrong = await signIn(api, admin.email, "wrong password");
  expectProblem(wrong, 401);
  expect((await signIn(api, "nobody@example.com")).text).toBe(wrong.text);

  const second = await api.signIn({ email: " Admin@Example.com ", password });
  const change = (current_password) =>
    second.put("/session/password", { current_password, new_password: "a new password" });
  expectProblem(await change("wrong password"), 400);
  const renewed = api.with({ cookie: cookieOf(await change(password)) });
  expectProblem(await admin.session.get("/documents"), 401);
  expectProblem(await signIn(api, admin.email), 401);
  expect((await signIn(api, admin.email, "a new password")).status).toBe(200);

  expect((await renewed.get("/documents")).status).toBe(200);
  expect((await renewed.delete("/session")).body.user).toBeNull();
  expectProblem(await renewed.get("/documents"), 401);
});

test("an invitation works once, and not after it expires or is withdrawn", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin } = await startTeam(server);
  const invite = async (email) =>
    (await admin.session.post("/links", { purpose: "invitation", email, role: "viewer" })).body;
  const redeem = (link) => server.api.post("/links/redeem", { secret: secretOf(link), name: "New", password });

  const link = await invite("new@example.com");
  expect((await server.api.post("/links/inspect", { secret: secretOf(link) })).body).toMatchObject({
    email: "new@example.com",
  });
  expect(JSON.stringify(await workspace.query("select * from invitations"))).not.toContain(secretOf(link));
  const answers = await Promise.all(times(3, () => redeem(link)));
  expect(countStatuses(answers)).toEqual({ 200: 1, 404: 2 });
  expect((await invite("new@example.com")).status).toBe(409);

  const [withdrawn, expired] = [await invite("b@example.com"), await invite("c@example.com")];
  await admin.session.delete(`/links/${withdrawn.id}`);
  expectProblem(await redeem(withdrawn), 404);
  await workspace.query("update invitations set expires_at = '2000-01-01T00:00:00.000Z'");
  expectProblem(await redeem(expired), 404);
  expect((await admin.session.get("/people")).body.items).toMatchObject([
    { role: "admin" },
    { name: "New", role: "viewer" },
  ]);
});

test("a reset link sets a new password and ends the old sessions", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const editor = await invite("Editor");
  const link = (await admin.session.post("/links", { purpose: "password-reset", email: editor.email })).body;
  const redeem = (typed) => server.api.post("/links/redeem", { secret: secretOf(link), password: typed });
  expectProblem(await redeem("short"), 400);
  expect((await redeem("a new password")).body.user.id).toBe(editor.id);
  expectProblem(await redeem("yet another one"), 404);
  expectProblem(await editor.session.get("/documents"), 401);
  expectProblem(await signIn(server.api, editor.email), 401);
});

test("the last admin stays, even when two step down at once", async ({ workspace }) => {
  const { admin, invite } = await startTeam(await workspace.serve());
  for (const change of [{ role: "editor" }, { active: false }]) {
    expectProblem(await admin.session.patch(`/people/${admin.id}`, change), 409);
  }
  const both = [admin, await invite("Second", "admin")];
  const answers = await Promise.all(both.map(({ session, id }) => session.patch(`/people/${id}`, { role: "editor" })));
  expect(countStatuses(answers)).toEqual({ 200: 1, 409: 1 });
});

test("deactivating someone ends their sessions, tokens, streams and links at once @next", async ({ workspace }) => {
  const [server, other] = await Promise.all([workspace.serve(), workspace.serve()]);
  const { admin, invite } = await startTeam(server);
  const leaver = await invite("Leaver", "admin");
  const withToken = other.api.withToken((await leaver.newToken()).token);
  const link = (await leaver.session.post("/links", { purpose: "invitation", email: "x@example.com", role: "admin" }))
    .body;
  const streams = [await withToken.stream("/changes"), await leaver.session.stream("/changes")];

  await admin.session.patch(`/people/${leaver.id}`, { active: false });
  await admin.session.create();
  for (const api of [withToken, leaver.session]) expectProblem(await api.get("/documents"), 401);
  expectProblem(await signIn(server.api, leaver.email), 401);
  expectProblem(await server.api.post("/links/inspect", { secret: secretOf(link) }), 404);
  await Promise.all(streams.map(({ ended }) => ended));
  expect(streams.flatMap(({ events }) => events)).toEqual([]);

  await admin.session.patch(`/people/${leaver.id}`, { active: true });
  expect((await signIn(server.api, leaver.email)).status).toBe(200);
});

test("a token is shown once, stored hashed, and stops at once on every server when revoked", async ({ workspace }) => {
  const [server, other] = await Promise.all([workspace.serve(), workspace.serve()]);
  const { admin, invite } = await startTeam(server);
  const { token, ...listed } = await admin.newToken();
  expect((await admin.session.get("/tokens")).body.items).toEqual([listed]);
  expect(JSON.stringify(await workspace.query("select * from tokens"))).not.toContain(token.slice(3));

  const withToken = other.api.withToken(token);
  const stream = await withToken.stream("/changes");
  expectProblem(await (await invite("Other", "admin")).session.delete(`/tokens/${listed.id}`), 404);
  expect((await withToken.get("/documents")).status).toBe(200);
  await admin.session.delete(`/tokens/${listed.id}`);
  expectProblem(await withToken.get("/documents"), 401);
  await stream.ended;
});

test("an address or a password that is accepted can sign in", async ({ workspace }) => {
  const { api } = await workspace.serve();
  for (const email of ["admin@localhost", "a=b@example.com", "a..b@example.com"]) {
    const refused = await api.post("/people", { name: "Admin", email, password });
    expectProblem(refused, 400);
    expect(refused.body.errors).toMatchObject([{ field: "email" }]);
  }
  expect((await api.get("/session")).body.mode).toBe("local");
  const account = { email: " O'Admin+x@Keepboth.Local ", password: "🔑".repeat(128) };
  expect((await api.post("/people", { name: "Admin", ...account })).status).toBe(201);
  expect((await api.signIn(account)).user.email).toBe("o'admin+x@keepboth.local");
});

test("a tab that names its account is not heard under someone else's cookie", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const editor = await invite("Editor");
  const { path, item } = await admin.session.create();
  const forAdmin = { "keepboth-account": admin.id };
  const oldTab = editor.session.with(forAdmin);

  expectProblem(await oldTab.save(path, 1, { body: "Typed as the admin" }), 401, "unauthenticated");
  expectProblem(await oldTab.get(path), 401);
  expect((await oldTab.get("/session")).body.user).toBeNull();
  await expectUnchanged(admin.session, path, item);

  expect((await admin.session.save(path, 1, {}, forAdmin)).body.updated_by).toBe("Admin");
  const program = server.api.withToken((await editor.newToken()).token);
  expect((await program.save(path, 2, {}, forAdmin)).body.updated_by).toBe("Editor");
});
