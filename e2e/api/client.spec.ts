import { ConflictError, ConnectionError, createClient, NotFoundError } from "../../lib/client";
import { bothCollections, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { freePort } from "../support/processes";

async function collect(iterable, count = Number.POSITIVE_INFINITY) {
  const entries = [];
  for await (const entry of iterable) if (entries.push(entry) === count) break;
  return entries;
}

/** A client whose requests pass through `meddle` on their way to the real server. */
function meddling(url, meddle, options = {}) {
  const methods = [];
  const fetchThrough = (address, init) => meddle(() => fetch(address, init), methods.push(init.method));
  return { methods, client: createClient({ url, fetch: fetchThrough, ...options }) };
}

const problem = (status, headers = {}) =>
  Response.json({ type: "/problems/unavailable", title: "Unavailable", status, detail: "Later." }, { status, headers });

test("50 clients each add to a counter 20 times through update", async ({ shared }) => {
  test.slow();
  const { id } = await shared.server.client.documents.create({ title: "Counter", body: "0" });
  const addTwenty = async (n) => {
    const { documents } = createClient({ url: [shared.server, shared.secondServer][n % 2].url });
    for (const _ of times(20, String)) await documents.update(id, ({ body }) => ({ body: `${Number(body) + 1}` }));
  };
  await Promise.all(times(50, addTwenty));
  expect(await shared.server.client.documents.get(id)).toMatchObject({ body: "1000", version: 1001 });
});

for (const collection of bothCollections) {
  test(`${collection}: update applies again to the refusal's item, with no second read`, async ({ api }) => {
    const { id, path } = await api.create(collection);
    const { client, methods } = meddling(api.url, (send) => send());
    const saved = await client[collection].update(id, async ({ body, version }) => {
      if (version === 1) await api.save(path, 1, { body: "Theirs" });
      return { body: `${body} and mine` };
    });
    expect(saved).toMatchObject({ body: "Theirs and mine", version: 3 });
    expect(methods.filter((method) => method === "GET")).toHaveLength(1);
  });

  test(`${collection}: refusals are typed errors`, async ({ client }) => {
    const items = client[collection];
    const first = await items.create({ title: "Hello", body: "Base" });
    const theirs = await items.save(first, { body: "Theirs" });
    await expect(items.save(first, { body: "Mine" })).rejects.toMatchObject({ name: "ConflictError", current: theirs });
    await expect(items.merge(first.id, { base_version: 1, body: "Mine" })).rejects.toMatchObject({
      conflicts: [{ field: "body", base: "Base", mine: "Mine", theirs: "Theirs" }],
    });
    await expect(client.batch([{ op: "delete", collection, id: first.id, version: 1 }])).rejects.toMatchObject({
      name: "BatchConflictError",
      conflicts: [{ index: 0, current_version: 2 }],
    });
    await expect(items.create({ title: "" })).rejects.toMatchObject({ name: "ApiError", status: 400 });
    const trashed = await items.trash(theirs);
    await expect(items.get(first.id)).rejects.toThrow(NotFoundError);
    expect(await items.restore(trashed)).toMatchObject({ body: "Theirs", version: 4 });
  });
}

test("update gives up after its attempts", async ({ api, client }) => {
  const { id, path } = await api.create();
  const alwaysLate = ({ version }) => api.save(path, version, {}).then(() => ({ body: "Mine" }));
  await expect(client.documents.update(id, alwaysLate, { attempts: 3 })).rejects.toThrow(ConflictError);
  expect((await api.get(path)).body).toMatchObject({ body: "World", version: 4 });
});

test("when a save commits and its answer is lost, the resend succeeds with one new version", async ({ api }) => {
  const { id, path } = await api.create();
  const { client, methods } = meddling(api.url, async (send, count) => {
    const response = await send();
    if (count === 2) throw new TypeError("connection reset");
    return count === 3 ? new Response("<h1>Bad gateway</h1>", { status: 502 }) : response;
  });
  await client.documents.update(id, ({ body }) => ({ body: `${body}!` }));
  expect(methods).toEqual(["GET", "PUT", "PUT", "PUT"]);
  expect((await api.get(path)).body).toMatchObject({ body: "World!", version: 2 });
});

test("it waits as Retry-After says, and an abort ends the wait", async ({ api }) => {
  const sentAt = [];
  const { client } = meddling(api.url, (send) =>
    sentAt.push(Date.now()) === 1 ? problem(429, { "retry-after": "1" }) : send(),
  );
  await client.documents.create({ title: "Patient" });
  expect(sentAt[1] - sentAt[0]).toBeGreaterThanOrEqual(990);

  const busy = meddling(api.url, () => problem(503, { "retry-after": "3600" }));
  await expect(busy.client.documents.get(1, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect(busy.methods).toHaveLength(1);
});

test("a 200 that is not Keepboth's is no success", async ({ api }) => {
  for (const body of ["<h1>Join our Wi-Fi</h1>", "{}"]) {
    const { client } = meddling(api.url, () => new Response(body), { resends: 0 });
    await expect(client.documents.create({ title: "Lost" })).rejects.toThrow(ConnectionError);
  }
});

test("lists and search iterate over all their pages", async ({ workspace }) => {
  const { client } = await workspace.serve();
  await client.batch(times(7, (n) => ({ op: "create", collection: "documents", title: `Note ${n}` })));
  const ids = async (listing) => (await collect(listing)).map(({ id }) => id);
  expect(await ids(client.documents.list({ limit: 3 }))).toEqual([7, 6, 5, 4, 3, 2, 1]);
  expect((await ids(client.search("note", { limit: 3 }))).sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test("watch resumes from its cursor across a crash, and ends when aborted", async ({ workspace }) => {
  const PORT = `${await freePort()}`;
  const [watched, writer] = await Promise.all([workspace.serve({ PORT }), workspace.serve()]);
  const { path } = await writer.api.create();
  const stop = new AbortController();
  const changes = watched.client.watch({ signal: stop.signal });
  const first = (await changes.next()).value;
  await watched.stop("SIGKILL");
  await writer.api.save(path, 1, {});
  const second = changes.next();
  await workspace.serve({ PORT });
  expect([first, (await second).value]).toMatchObject([{ version: 1 }, { version: 2 }]);

  const waiting = changes.next();
  stop.abort();
  expect((await waiting).done).toBe(true);
  expect(await collect(writer.client.watch({ cursor: first.cursor }), 1)).toMatchObject([{ version: 2 }]);
});

test("an idempotency key may be any text", async ({ client }) => {
  const create = async (name) =>
    (await client.documents.create({ title: "Once" }, { idempotencyKey: `${test.info().testId} ${name}` })).id;
  const names = ["会議.md", encodeURIComponent("会議.md"), "two\nlines", "end", "end "];
  const ids = await Promise.all(names.map(create));
  expect(new Set(ids).size).toBe(names.length);
  expect(await Promise.all(names.map(create))).toEqual(ids);
});

test("an address or a token that cannot be sent is named at once", () => {
  for (const url of ["localhost:3000", "127.0.0.1:3000", "http://name:password@127.0.0.1:3000"]) {
    expect(() => createClient({ url }), url).toThrow(/url must start with http/);
  }
  expect(() => createClient({ token: "“kb_pasted”" })).toThrow(/token holds a character/);
});
