import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch, rawRequest } from "../support/http";

const MiB = 1024 * 1024;

test("a wrong method is 405 with Allow @next", async ({ api }) => {
  const allowed = {
    "DELETE /documents": "GET, HEAD, POST, OPTIONS",
    "POST /documents/1": "GET, HEAD, PUT, PATCH, DELETE, OPTIONS",
    "PUT /articles/1": "GET, HEAD, PATCH, DELETE, OPTIONS",
    "GET /articles/1/restore": "POST, OPTIONS",
    "POST /health": "GET, HEAD, OPTIONS",
  };
  for (const [call, allow] of Object.entries(allowed)) {
    const answer = await api.send(...call.split(" "));
    expectProblem(answer, 405, "method-not-allowed");
    expect(answer.headers.allow).toBe(allow);
  }
});

test("an unknown address is a 404 problem @next", async ({ api }) => {
  for (const path of ["/notes", "/api/documents", "/documents/1/nothing", "/documents/1/publication", "/a/b/c/d/e"]) {
    expectProblem(await api.get(path), 404, "not-found");
  }
});

test("a problem's type is a page of the app @next", async ({ api }) => {
  const page = await api.get((await api.get("/documents/0")).body.type);
  expect(page.status).toBe(200);
  expect(page.text).toContain("Not found");
});

test("a body that is not a JSON object of valid text is 400, naming the field @next", async ({ api }) => {
  const { path, item } = await api.create();
  const nested = (depth) => `{"extra":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  const fields = [
    ["", ""],
    ["{title: 'unquoted'}", ""],
    ["[]", ""],
    ["null", ""],
    ['{"extra":01.5}', ""],
    [Buffer.from('{"title":"Caf\xe9"}', "latin1"), ""],
    [nested(65), ""],
    [nested(200_000), ""],
    [{ title: "" }, "title"],
    [{ title: " \n\u3000" }, "title"],
    [{ title: null }, "title"],
    [{ title: "😀".repeat(501) }, "title"],
    [{ title: "a\0" }, "title"],
    [{ body: 5 }, "body"],
    [{ body: null }, "body"],
    [{ body: "a\0b" }, "body"],
    ['{"body":"\\ud83d"}', "body"],
  ];
  for (const [body, field] of fields) {
    const answer = await api.put(path, body, ifMatch(1));
    expectProblem(answer, 400, "invalid-request");
    expect(answer.body.errors).toEqual([{ field, message: expect.any(String) }]);
  }
  await expectUnchanged(api, path, item);
  expect((await api.post("/documents", {})).body.errors).toEqual([{ field: "title", message: "is required" }]);
  expect((await api.put(path, nested(64), ifMatch(1))).status).toBe(200);
  expect((await api.save(path, 2, { title: "😀".repeat(500) })).status).toBe(200);
});

test("a body holds 5 MiB of UTF-8, however it is escaped, and no more @next", async ({ api }) => {
  const { path, item } = await api.create();
  for (const body of ["a".repeat(5 * MiB + 1), `${"é".repeat(2.5 * MiB)}a`]) {
    expectProblem(await api.save(path, 1, { body }), 413, "too-large");
  }
  await expectUnchanged(api, path, item);
  for (const [index, body] of ["é".repeat(2.5 * MiB), "\u0001".repeat(5 * MiB)].entries()) {
    expect((await api.save(path, index + 1, { body })).status).toBe(200);
    expect((await api.get(path)).body.body === body).toBe(true);
  }
});

test("a request that declares over 32 MiB is refused before it is sent @next", async ({ shared }) => {
  const head = `POST /documents HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${32 * MiB + 1}\r\n\r\n`;
  const { socket } = rawRequest(shared.server.port, head);
  const [first] = await socket.take(1).toArray();
  expect(String(first)).toMatch(/^HTTP\/1.1 413 /);
});

test("a request without a length is counted as it streams @next", async ({ shared }) => {
  const head = "POST /documents HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n";
  const { socket } = rawRequest(shared.server.port, head);
  socket.write(`100000\r\n${" ".repeat(MiB)}\r\n`.repeat(33));
  const [first] = await socket.take(1).toArray();
  expect(String(first)).toMatch(/^HTTP\/1.1 413 /);
});

test("a page holds 1 to 200 entries, from a cursor that we gave @next", async ({ api }) => {
  for (const query of ["limit=0", "limit=201", "limit=-1", "limit=1.5", "limit=", "cursor=x", "trashed=maybe"]) {
    const answer = await api.get(`/documents?${query}`);
    expectProblem(answer, 400);
    expect(answer.body.errors[0].field).toBe(query.split("=")[0]);
  }
  expect((await api.get("/documents?limit=200&cursor=")).status).toBe(200);
});

test("a failure inside the database is a bare 500, and writes nothing by halves @next", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const { path, item } = await api.create();
  await workspace.query("alter table revisions rename to hidden");
  const answer = await api.save(path, 1, { body: "Lost?" });
  expectProblem(answer, 500, "internal-error");
  expect(answer.text).not.toMatch(/revisions|insert|\.js/);
  expect(answer.body.detail).toContain(answer.headers["x-request-id"]);
  await workspace.query("alter table hidden rename to revisions");
  await expectUnchanged(api, path, item);
  expect((await api.get("/changes")).body.items).toHaveLength(1);
});

test("a write to a page is no success, and a broken escape no failure of the server @next", async ({ api }) => {
  const { path, item } = await api.create();
  for (const page of [`/edit${path}`, "/", "/icon.svg"]) {
    expectProblem(await api.put(page, { body: "lost" }, { "if-match": item.etag }), 405);
  }
  expectProblem(await api.get("/problems/%ff"), 404);
  expect((await api.get(path)).body).toEqual(item);
});
