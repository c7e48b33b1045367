import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { rawRequest } from "../support/http";

const fromElsewhere = [
  { host: "docs.example.com" },
  { host: "127.0.0.1.example.com" },
  { host: "localhost.example.com:3000" },
  { "x-forwarded-for": "203.0.113.7" },
  { "x-forwarded-for": "203.0.113.7, 127.0.0.1" },
  { "x-real-ip": "203.0.113.7" },
  { "x-forwarded-host": "docs.example.com" },
  { forwarded: 'proto=https;for="[2001:db8::1]:4711"' },
];

test("a request from elsewhere is 403, saying how to set up accounts; /health is open to all @next", async ({
  api,
}) => {
  for (const headers of fromElsewhere) {
    for (const path of ["/documents", "/session", "/"]) {
      const answer = await api.get(path, headers);
      expectProblem(answer, 403, "forbidden");
      expect(answer.body.detail).toContain("keepboth user add");
    }
    expect(await api.get("/health", headers)).toMatchObject({ status: 200, body: { status: "ok" } });
  }
});

test("every name of loopback is admitted @next", async ({ api }) => {
  const local = [
    { host: "localhost:1" },
    { host: "[::1]:1" },
    { host: "127.0.0.2" },
    { "x-forwarded-for": "::ffff:127.0.0.1" },
  ];
  for (const headers of local) expect((await api.get("/documents", headers)).status).toBe(200);
});

test("HTTP/1.0 is refused @next", async ({ shared }) => {
  const { answer } = rawRequest(shared.server.port, "GET /documents HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n");
  expect(await answer()).toMatch(/^HTTP\/1.1 403 .*HTTP\/1.0, as a proxy does/s);
});

test("a write from a page of another origin is refused, port included @next", async ({ api }) => {
  const { path, item } = await api.create();
  const foreign = ["https://example.com", "http://127.0.0.1:1", "http://127.0.0.1", "null"].map((origin) => ({
    origin,
  }));
  for (const headers of [...foreign, { "sec-fetch-site": "same-site" }, { "sec-fetch-site": "cross-site" }]) {
    expectProblem(await api.save(path, 1, { body: "Foreign" }, headers), 403);
    expectProblem(await api.post("/people", { name: "X", email: "x@example.com", password: "12345678" }, headers), 403);
  }
  await expectUnchanged(api, path, item);
  expect((await api.save(path, 1, {}, { origin: api.url })).status).toBe(200);
});
