import { setTimeout as sleep } from "node:timers/promises";
import { bothCollections, staleStatus, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { closeTypists, setLive, Typist } from "../support/typist";

// A checkpoint comes by itself two seconds after a pause. Where a test needs none to come, its typist keeps typing.

const timers = [];
test.afterEach(() => {
  for (const timer of timers.splice(0)) clearInterval(timer);
  closeTypists();
});

const text = "# Notes\n\none\n\ntwo\n\nthree";

async function sitting(api, collection = "documents") {
  const created = await api.create(collection, { body: text });
  await setLive(api, created.path);
  return { ...created, ada: await Typist.join(api.url, created.path) };
}

async function keepTyping(typist, after) {
  await typist.type("x", { after }).isStored();
  const timer = setInterval(() => typist.type("x", { after }), 10);
  timers.push(timer);
  return () => {
    clearInterval(timer);
    return typist.isStored();
  };
}

const withoutKeys = (body) => body.replaceAll("x", "");

for (const collection of bothCollections) {
  test(`${collection}: writes beside typing store exactly what was sent, and reach the typist`, async ({ api }) => {
    const { path, ada } = await sitting(api, collection);
    const stop = await keepTyping(ada, "one");
    let body = text;
    for (const version of times(5, (index) => index + 1)) {
      body = `Line ${version}\n${body}`;
      const saved = await api.save(path, version, { body });
      expect(saved.body).toMatchObject({ version: version + 1, body });
      expect((await api.get(`${path}/versions/${version + 1}`)).body).toMatchObject({ body, sitting: null });
    }
    await stop();
    await expect.poll(() => withoutKeys(ada.body)).toBe(body);
    expect((await api.post(`${path}/live/checkpoint`)).body).toMatchObject({ version: 7, body: ada.body });
  });

  test(`${collection}: a write over typing is refused, with that typing as a version`, async ({ api }) => {
    const { path, ada } = await sitting(api, collection);
    await ada.type(" typed", { after: "two" }).isStored();
    const refused = await api.save(path, 1, { body: text.replace("two", "2") });
    expect(refused.status).toBe(staleStatus[collection]);
    expect(refused.body.current).toMatchObject({ version: 2, body: ada.body });
    expect((await api.get(path)).body).toEqual(refused.body.current);

    expect((await api.save(path, 2, { body: ada.body.replace("two", "2") })).status).toBe(200);
    await ada.sees(text.replace("two", "2 typed"));
  });
}

test("a line added after the one being typed leaves the typist on their own line", async ({ api }) => {
  const { path, ada } = await sitting(api);
  const watcher = await Typist.join(api.url, path);
  ada.live.moveCursor({ field: "body", anchor: text.length, head: text.length });
  await ada.type(" and").isStored();
  ada.socket.pause();
  expect((await api.save(path, 1, { body: `${text}\nfrom a script` })).status).toBe(200);
  ada.type(" more").socket.resume();
  await watcher.sees(`${text} and more\nfrom a script`);
  await ada.sees(watcher.body);
  await expect.poll(() => watcher.live.peers()[0].cursor.head).toBe(`${text} and more`.length);
});

test("a merge lands in the very line that someone keeps typing in", async ({ api }) => {
  const { path } = await api.create("documents", { body: "The first sentence stays. The second one is here. Typed: " });
  await setLive(api, path);
  const ada = await Typist.join(api.url, path);
  const stop = await keepTyping(ada, "Typed: ");
  const body = "The opening sentence stays. The second one is here. Typed: ";
  expect((await api.post(`${path}/merge`, { base_version: 1, body })).status).toBe(200);
  await stop();
  await expect.poll(() => withoutKeys(ada.body)).toBe(body);
  expect(ada.setAside).toEqual([]);
});

test("a refused batch names a version that exists", async ({ api }) => {
  const { id, path, ada } = await sitting(api);
  await ada.type("!").isStored();
  const operations = [{ op: "update", collection: "documents", id, version: 1, body: "Gone" }];
  expect((await api.post("/batch", { operations })).body.conflicts).toMatchObject([{ current_version: 2 }]);
  expect((await api.get(path)).body).toMatchObject({ version: 2, body: `${text}!` });
});

test("a rewrite reaches the typist as the new text", async ({ api }) => {
  const { path, ada } = await sitting(api);
  const body = times(10_000, (index) => `Line ${index}`).join("\n");
  await api.save(path, 1, { title: "Long", body });
  await ada.sees(body);
  await ada.type("!").isStored();
  expect((await api.post(`${path}/live/checkpoint`)).body).toMatchObject({ title: "Long", body: `${body}!` });
});

test("exporting, publishing, restoring and deleting act on the text that people see", async ({ api }) => {
  const { id, path, ada } = await sitting(api, "articles");
  await ada.type(" published").isStored();
  expect((await api.put(`${path}/publication`, { version: 1 })).body).toMatchObject({
    status: 409,
    current_version: 2,
  });
  expect((await api.put(`${path}/publication`, { version: 2 })).status).toBe(200);
  expect((await api.get(`/p/${id}`)).text).toContain("three published");

  await ada.type(" exported").isStored();
  expect((await api.get(`${path}/export`)).text).toContain("published exported");

  await ada.type(" restored").isStored();
  expect((await api.post(`${path}/restore`, { from_version: 1 }, ifMatch(3))).body.current.body).toBe(ada.body);
  expect((await api.post(`${path}/restore`, { from_version: 1 }, ifMatch(4))).status).toBe(200);
  await ada.sees(text);

  await ada.type(" deleted").isStored();
  expect((await api.delete(path, ifMatch(5))).body.current.body).toBe(`${text} deleted`);
  expect((await api.delete(path, ifMatch(6))).status).toBe(200);
  await ada.isClosedAs("missing");
});

test("typing with no pause still gets a version", async ({ api }) => {
  const { path, ada } = await sitting(api);
  await keepTyping(ada, "two");
  await sleep(3000);
  expect((await api.get(path)).body.version).toBe(1);
  await expect.poll(async () => (await api.get(path)).body.body, { timeout: 15_000 }).toContain("twoxxx");
});

test("erasing an item erases its steps", async ({ api, shared }) => {
  const { path, ada } = await sitting(api);
  await ada.type("zymurgy").isStored();
  const { version } = (await api.post(`${path}/live/checkpoint`)).body;
  await api.delete(path, ifMatch(version));
  const steps = () => shared.workspace.query("select step from live_steps where changes like '%zymurgy%'");
  expect(await steps()).toHaveLength(1);
  await api.delete(`${path}/forever`, ifMatch(version + 1));
  expect(await steps()).toEqual([]);
});
