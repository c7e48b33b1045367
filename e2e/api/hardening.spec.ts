import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { startTeam } from "../support/team";
import { password } from "../support/workspace";

const allowed = "https://app.example.com";

test("a cookie writes only from our own origin; a token writes from anywhere @next", async ({ workspace }) => {
  const server = await workspace.serve({ CORS_ORIGINS: allowed });
  const { admin } = await startTeam(server);
  const { path, item } = await admin.session.create();
  for (const origin of ["https://example.com", "http://127.0.0.1:1", "null", allowed]) {
    expectProblem(await admin.session.save(path, 1, {}, { origin }), 403);
  }
  expectProblem(
    await server.api.post("/session", { email: admin.email, password }, { origin: "https://example.com" }),
    403,
  );
  await expectUnchanged(admin.session, path, item);
  expect((await admin.session.save(path, 1, {}, { origin: server.url })).status).toBe(200);
  expect(
    (await server.api.withToken((await admin.newToken()).token).save(path, 2, {}, { origin: allowed })).status,
  ).toBe(200);
});

test("only named origins get CORS headers, and none by default @next", async ({ workspace, api: byDefault }) => {
  const { api } = await workspace.serve({ CORS_ORIGINS: `https://other.example.com, ${allowed}/` });
  const preflight = (server, origin) => server.send("OPTIONS", "/documents/1", undefined, { origin });
  const { headers } = await preflight(api, allowed);
  expect(headers["access-control-allow-origin"]).toBe(allowed);
  expect(headers["access-control-allow-headers"]).toContain("If-Match");
  expect(headers).not.toHaveProperty("access-control-allow-credentials");
  for (const answer of [await preflight(api, "https://example.com"), await preflight(byDefault, allowed)]) {
    expect(answer.headers).not.toHaveProperty("access-control-allow-origin");
  }
});

test("pages run only scripts with their own nonce, and cannot be framed @next", async ({ api }) => {
  const nonces = [];
  for (const path of ["/", "/edit/documents/1"]) {
    const { headers, text } = await api.get(path);
    const [, nonce] = /script-src 'self' 'nonce-([^']+)';.*frame-ancestors 'none'/.exec(
      headers["content-security-policy"],
    );
    expect(text).toContain(`nonce="${nonce}"`);
    expect(headers).toMatchObject({ "x-content-type-options": "nosniff", "referrer-policy": "same-origin" });
    nonces.push(nonce);
  }
  expect(nonces[0]).not.toBe(nonces[1]);
});

test("wrong passwords are limited, and a forwarded address counts only from a trusted proxy @next", async ({
  workspace,
}) => {
  const direct = await workspace.serve({ SIGN_IN_LIMIT: "2" });
  const { admin } = await startTeam(direct);
  const attempt = ({ api }, typed, from) =>
    api.post("/session", { email: admin.email, password: typed }, { "x-forwarded-for": `203.0.113.${from}` });
  for (const _ of times(3, String)) expect((await attempt(direct, password, 1)).status).toBe(200);
  const guesses = await Promise.all(times(4, (n) => attempt(direct, "a guess", n)));
  expect(countStatuses(guesses)).toEqual({ 401: 2, 429: 2 });
  const limited = await attempt(direct, password, 9);
  expectProblem(limited, 429, "too-many-requests");
  expect(Number(limited.headers["retry-after"])).toBeGreaterThan(0);

  const proxied = await workspace.serve({ SIGN_IN_LIMIT: "2", TRUSTED_PROXIES: "127.0.0.1" });
  expect(countStatuses(await Promise.all(times(3, () => attempt(proxied, "a guess", 1))))).toEqual({ 401: 2, 429: 1 });
  expect((await attempt(proxied, password, 2)).status).toBe(200);
});

test("each caller's writes are limited, but not in local mode @next", async ({ workspace, database }) => {
  const server = await workspace.serve({ WRITE_LIMIT: "5" });
  // On PostgreSQL the count is shared by all servers.
  const other = database === "postgres" ? await workspace.serve({ WRITE_LIMIT: "5" }) : server;
  const flood = async (headers) =>
    countStatuses(
      await Promise.all(times(8, (n) => [server, other][n % 2].api.post("/documents", { title: "A" }, headers))),
    );
  expect(await flood({})).toEqual({ 201: 8 });

  const { admin, invite } = await startTeam(server);
  const editor = await invite("Editor");
  expect(await flood({ cookie: editor.cookie })).toEqual({ 201: 5, 429: 3 });
  expect((await editor.session.get("/documents")).body.items).toHaveLength(13);
  expect((await admin.session.post("/documents", { title: "A" })).status).toBe(201);
});

test("a stranger cannot send a large body @next", async ({ api }) => {
  expectProblem(await api.post("/session", { email: "a@example.com", password: "x".repeat(70_000) }), 413);
});
