import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { times } from "../support/expectations";
import { exportedIn } from "../support/files";
import { expect, test } from "../support/fixtures";
import { rawRequest } from "../support/http";
import { openSocket, setLive } from "../support/typist";

const body = "Twenty letters long.".repeat(260_000);
const get = (path, headers = "") => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`;

/** A heap that a few dozen copies of the item would fill. */
const smallHeap = { NODE_OPTIONS: "--max-old-space-size=256" };

/** Connections whose answers have begun, and are not being read. */
async function stuckReaders(port, heads) {
  const readers = heads.map((head) => rawRequest(port, head));
  await Promise.all(
    readers.map(({ socket }) =>
      once(
        socket.on("error", () => {}),
        "readable",
      ),
    ),
  );
  return readers;
}

const hangUp = (readers) => readers.map(({ socket }) => socket.destroy());

test("slow readers of one large item hold nobody up, and each gets all of it", async ({ workspace }) => {
  const { api, port } = await workspace.serve(smallHeap);
  const { path } = await api.create("documents", { body });
  const readers = await stuckReaders(
    port,
    times(60, () => get(path, "Connection: close\r\n")),
  );
  const { text } = await api.get(path);
  expect(JSON.parse(text).body === body).toBe(true);
  for (const { answer } of readers) expect((await answer()).endsWith(text)).toBe(true);
});

test("stuck readers of different large answers make way for one who reads", async ({ workspace }) => {
  const { api, port } = await workspace.serve(smallHeap);
  const { path } = await api.create("documents", { body });
  for (let version = 1; version < 16; version++) await api.save(path, version, { title: `After ${version}` });
  const readers = await stuckReaders(
    port,
    times(16, (n) => get(`${path}/versions/${n + 1}`, "Connection: close\r\n")),
  );
  expect((await api.get(path)).body.body === body).toBe(true);
  const lengths = await Promise.all(
    readers.map(({ answer }) =>
      answer().then(
        ({ length }) => length,
        () => 0,
      ),
    ),
  );
  expect(lengths.filter((length) => length < body.length).length).toBeGreaterThan(0);
});

test("more large answers at once than there is room for all arrive whole", async ({ workspace }) => {
  const { api } = await workspace.serve(smallHeap);
  const { path } = await api.create("documents", { body });
  for (let version = 1; version < 20; version++) await api.save(path, version, { title: `After ${version}` });
  const answers = await Promise.all(times(20, (n) => api.get(`${path}/versions/${n + 1}`)));
  expect(answers.map((answer) => answer.body.body === body)).toEqual(times(20, () => true));
});

test("requests sent ahead on one connection are answered in turn, not all at once", async ({ workspace }) => {
  const { api, port } = await workspace.serve(smallHeap);
  const { path } = await api.create("documents", { body });
  const readers = await stuckReaders(port, [get(path).repeat(200)]);
  expect((await api.get("/health")).status).toBe(200);
  hangUp(readers);

  const { answer } = rawRequest(port, get("/documents").repeat(3) + get("/articles/9", "Connection: close\r\n"));
  expect((await answer()).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(["200", "200", "200", "404"]);
});

test("stuck readers of the export make way too", async ({ workspace }) => {
  const { api, port } = await workspace.serve(smallHeap);
  // Text that does not pack, so that the zip is more than the sockets' buffers take.
  for (const _ of times(3, String)) await api.create("documents", { body: randomBytes(3_000_000).toString("base64") });
  const readers = await stuckReaders(
    port,
    times(8, () => get("/export", "Connection: close\r\n")),
  );
  const { bytes } = await api.get("/export");
  expect(Object.keys(exportedIn(bytes))).toHaveLength(3);
  const lengths = await Promise.all(
    readers.map(({ socket }) =>
      buffer(socket).then(
        ({ length }) => length,
        () => 0,
      ),
    ),
  );
  expect(Math.min(...lengths)).toBeLessThan(bytes.length);
});

test("a crowd that joins a large live item at once is welcomed", async ({ workspace }) => {
  const { api, url } = await workspace.serve(smallHeap);
  const lines = "A line, with one letter that doubles its size in memory: ā.\n".repeat(80_000);
  const { path } = await api.create("documents", { body: lines });
  await setLive(api, path);
  const sockets = times(40, () => openSocket(url, path));
  await Promise.all(sockets.map((socket) => once(socket, "open")));
  const isWelcomed = async (socket, nth) => {
    socket.send(JSON.stringify({ type: "hello", editor: `editor-${nth}` }));
    const [data] = await Promise.race([once(socket, "message"), once(socket, "close")]);
    socket.terminate();
    return JSON.parse(String(data)).text?.body === lines;
  };
  expect(await Promise.all(sockets.map(isWelcomed))).toEqual(times(40, () => true));
});
