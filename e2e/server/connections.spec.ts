import { once } from "node:events";
import { countStatuses, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { rawRequest } from "../support/http";

const postHead = (headers: string) => `POST /documents HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n\r\n`;
const openStreams = async (api) => Number(/^keepboth_open_streams (\d+)/m.exec((await api.get("/metrics")).text)[1]);

test("SIGTERM finishes a write in flight, ends streams and exits cleanly", async ({ workspace }) => {
  const server = await workspace.serve();
  const stream = await server.api.stream("/changes");
  const body = JSON.stringify({ title: "Last words" });
  const upload = rawRequest(server.port, postHead(`Content-Length: ${body.length}\r\nExpect: 100-continue`));
  await once(upload.socket, "readable");

  const exited = server.stop("SIGTERM");
  await stream.ended;
  upload.socket.write(body);
  expect(await upload.answer()).toContain("HTTP/1.1 201");
  expect(await exited).toMatchObject({ code: 0, stderr: "" });
  expect(await workspace.query("select title from items")).toEqual([{ title: "Last words" }]);
});

test("SIGTERM does not wait for an upload that never ends", async ({ workspace }) => {
  const server = await workspace.serve({ STALL_SECONDS: "3600" });
  const upload = rawRequest(server.port, postHead("Content-Length: 100\r\nExpect: 100-continue"));
  await once(upload.socket, "readable");
  expect((await server.stop("SIGTERM")).code).toBe(0);
  upload.socket.destroy();
});

test("uploads that stall or trickle are cut off, and write nothing", async ({ workspace }) => {
  const { port, api } = await workspace.serve({ STALL_SECONDS: "3" });
  const stalled = rawRequest(port, `${postHead("Content-Length: 100")}{"title":`);
  const halfHeaders = rawRequest(port, "POST /documents HTTP/1.1\r\nHost: loc");
  const trickling = rawRequest(port, postHead("Transfer-Encoding: chunked"));
  const drip = setInterval(() => trickling.socket.write("1\r\n \r\n"), 100);
  trickling.socket.once("readable", () => clearInterval(drip));
  for (const answer of await Promise.all([stalled, halfHeaders, trickling].map(({ answer }) => answer()))) {
    expect(answer).toContain("HTTP/1.1 408");
  }
  expect((await api.get("/documents")).body.items).toEqual([]);
});

test("many large requests at once are each saved or asked to come back", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const request = Buffer.from(JSON.stringify({ title: "Large", body: "a".repeat(5 * 1024 * 1024) }));
  const {
    201: saved,
    503: _later,
    ...others
  } = countStatuses(await Promise.all(times(24, () => api.post("/documents", request))));
  expect(others).toEqual({});
  expect((await api.get("/documents")).body.items).toHaveLength(saved);
});

test("a listener that stops reading is dropped, and others go on", async ({ workspace }) => {
  const { path } = await (await workspace.serve()).api.create();
  // Far more events than the sockets' buffers hold.
  await workspace.query(`
    with recursive counter (n) as (select 2 union all select n + 1 from counter where n < 400000)
    insert into changes (seq, item_key, version, deleted) select n, 1, 1, 0 from counter`);
  await workspace.query("replace into followers (name, seq) values ('search', 400000)");
  const { port, api } = await workspace.serve({ STALL_SECONDS: "2" });
  const attentive = await api.stream("/changes?cursor=now");
  const stuck = rawRequest(port, "GET /changes HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n");
  await once(stuck.socket, "readable");
  await expect.poll(() => openStreams(api), { timeout: 45_000 }).toBe(1);
  await api.save(path, 1, { body: "news" });
  await expect.poll(() => attentive.events.map(({ data }) => data.version)).toEqual([2]);
  attentive.close();
  stuck.socket.destroy();
});

test("an offer of HTTP/2 is answered over HTTP/1.1, also once a page has been served", async ({ shared }) => {
  const { api, port } = shared.server;
  await api.get("/");
  const body = JSON.stringify({ title: "From Java" });
  const offer = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk";
  const { socket, answer } = rawRequest(port, postHead(`${offer}\r\nContent-Length: ${body.length}`) + body);
  await once(socket, "readable");
  socket.write("GET /documents?limit=1 HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
  expect(await answer()).toMatch(/^HTTP\/1.1 201 .*HTTP\/1.1 200 .*From Java/s);
});
