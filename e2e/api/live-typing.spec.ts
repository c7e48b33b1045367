import { ChangeSet } from "@codemirror/state";
import { expectProblem, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { closeTypists, rawSocket, setLive, Typist } from "../support/typist";

test.afterEach(closeTypists);

async function liveItem(api, fields = {}) {
  const created = await api.create("documents", { body: "one\n\ntwo\n", ...fields });
  await setLive(api, created.path);
  return created;
}

const checkpoint = async (api, path) => (await api.post(`${path}/live/checkpoint`)).body;

test("being live is a guarded setting that makes no version @next", async ({ api }) => {
  const { path, id } = await api.create();
  const { next } = (await api.get("/changes?cursor=now")).body;
  expect((await api.get(`${path}/live`)).body).toEqual({ live: false, etag: '"l1"' });
  await new Typist(api.url, path).isClosedAs("ended");
  expectProblem(await api.put(`${path}/live`, { live: true }), 428);

  const headers = { "if-match": '"l1"', "idempotency-key": `start ${path}` };
  for (const _ of times(2, String)) {
    expect((await api.put(`${path}/live`, { live: true }, headers)).body).toEqual({ live: true, etag: '"l2"' });
  }
  const stale = await api.put(`${path}/live`, { live: false }, { "if-match": '"l1"' });
  expect([stale.status, stale.body.current]).toEqual([412, { live: true, etag: '"l2"' }]);
  expect((await Typist.join(api.url, path)).body).toBe("World");
  await setLive(api, path, false);
  const changes = (await api.get(`/changes?cursor=${next}`)).body.items.filter((change) => change.id === id);
  expect(changes.map(({ action, version }) => `${action} ${version}`)).toEqual(["live-started 1", "live-ended 1"]);
});

test("keys and cursors reach the others, on any server", async ({ shared, api }) => {
  const { path } = await liveItem(api);
  const [ada, bo] = [await Typist.join(api.url, path), await Typist.join(shared.secondServer.url, path)];
  ada.live.moveCursor({ field: "body", anchor: 5, head: 8 });
  await expect.poll(() => bo.live.peers().map(({ cursor }) => cursor)).toEqual([{ field: "body", anchor: 5, head: 8 }]);

  for (const key of " and a half") {
    ada.type(key, { after: ada.body.split("\n")[0] });
    bo.type(key.toUpperCase(), { field: "title" });
    await new Promise(setImmediate);
  }
  await Promise.all([ada.isStored(), bo.isStored(), bo.sees("one and a half\n\ntwo\n")]);
  await expect.poll(() => ada.live.text.title.toString()).toBe("Hello AND A HALF");
  expect(bo.live.peers()[0].cursor).toEqual({ field: "body", anchor: 16, head: 19 });

  ada.live.close();
  await expect.poll(() => bo.live.peers()).toEqual([]);
});

test("typing becomes a version by itself after everyone has gone, with the stored line ends", async ({ api }) => {
  const { path } = await liveItem(api, { body: "one\r\ntwo\r\n" });
  const ada = await Typist.join(api.url, path);
  await ada.type("three 🙂\n").isStored();
  ada.live.close();
  await expect
    .poll(async () => (await api.get(path)).body)
    .toMatchObject({ version: 2, body: "one\r\ntwo\r\nthree 🙂\r\n" });

  await (await Typist.join(api.url, path)).type("quinquagenarian").isStored();
  await checkpoint(api, path);
  const versions = (await api.get(`${path}/versions`)).body.items;
  expect(versions.map(({ action, sitting }) => [action, sitting])).toEqual([
    ["edited", 2],
    ["edited", 2],
    ["created", null],
  ]);
  expect((await api.get("/search?q=quinquagenarian")).body.items).toHaveLength(1);
});

test("typing that is taken back makes no version, and a blank title is kept out of one", async ({ api }) => {
  const { path } = await liveItem(api);
  const ada = await Typist.join(api.url, path);
  await ada.type("x").isStored();
  await ada.change({ from: 9, to: 10 }).change({ from: 0, to: 5 }, "title").isStored();
  expect((await checkpoint(api, path)).version).toBe(1);

  await ada.type("three").isStored();
  expect(await checkpoint(api, path)).toMatchObject({ version: 2, title: "Hello", body: "one\n\ntwo\nthree" });
  expect((await Typist.join(api.url, path)).live.text.title.toString()).toBe("");
  await ada.type("Plans", { field: "title" }).isStored();
  expect(await checkpoint(api, path)).toMatchObject({ version: 3, title: "Plans" });
});

test("turning it off saves the typing, and hands back what came too late", async ({ api }) => {
  const { path } = await liveItem(api);
  const [ada, bo] = [await Typist.join(api.url, path), await Typist.join(api.url, path)];
  await ada.type("three").isStored();
  await bo.sees("one\n\ntwo\nthree");
  bo.goOffline();
  bo.type(" four");
  await setLive(api, path, false);
  expect((await api.get(path)).body).toMatchObject({ version: 2, body: "one\n\ntwo\nthree" });
  await ada.isClosedAs("ended");
  expect(ada.closed.typing).toBeUndefined();
  bo.isOffline = false;
  await bo.isClosedAs("ended");
  expect(bo.closed.typing).toMatchObject({ base: { body: ada.body }, mine: { body: `${ada.body} four` } });
});

test("an editor that was away while the item was not live gets the whole text again", async ({ api }) => {
  const { path } = await liveItem(api);
  const { step } = await (await rawSocket(api.url, path)).hello();
  await setLive(api, path, false);
  await api.save(path, 1, { body: "ONE\n\nTWO\n" });
  await setLive(api, path);
  expect((await (await rawSocket(api.url, path)).hello({ step })).text.body).toBe("ONE\n\nTWO\n");
});

test("a short drop heals, and an edit whose answer was lost is there once", async ({ shared, api }) => {
  const { path } = await liveItem(api);
  const [ada, bo] = [await Typist.join(api.url, path), await Typist.join(api.url, path)];
  ada.socket.pause();
  ada.type(" a", { after: "one" });
  await bo.sees("one a\n\ntwo\n");
  ada.url = shared.secondServer.url;
  ada.type(" b", { after: "one a" });
  await bo.type(" c", { after: "two" }).isStored();
  ada.socket.removeAllListeners("message").terminate();
  await Promise.all([ada.sees("one a b\n\ntwo c\n"), bo.sees("one a b\n\ntwo c\n"), ada.isStored()]);
  expect(ada.setAside).toEqual([]);
});

test("merged work is not spliced with what someone wrote at that place while it was on its way", async ({ api }) => {
  const { path } = await liveItem(api);
  const [ada, bo] = [await Typist.join(api.url, path), await Typist.join(api.url, path)];
  const bringIn = (changes) => ada.live.type({ body: ChangeSet.of(changes, ada.body.length) }, { isMerge: true });
  ada.socket.pause();
  await bo.change({ from: 0, to: 3, insert: "ONE" }).isStored();
  bringIn({ from: 5, to: 8, insert: "2" });
  ada.socket.resume();
  await Promise.all([ada.isStored(), bo.sees("ONE\n\n2\n")]);

  ada.socket.pause();
  await bo.change({ from: 0, to: 3, insert: "uno" }).isStored();
  bringIn({ from: 0, to: 3, insert: "eins" });
  ada.socket.resume();
  await expect
    .poll(() => ada.setAside)
    .toMatchObject([{ base: { body: "ONE\n\n2\n" }, mine: { body: "eins\n\n2\n" } }]);
  expect([ada.body, (await checkpoint(api, path)).body]).toEqual(["uno\n\n2\n", "uno\n\n2\n"]);
});

test("an editor's earlier connection is shut out, so the count of its edits is final", async ({ shared, api }) => {
  const { path } = await liveItem(api, { body: "" });
  const early = await rawSocket(api.url, path);
  const { step } = await early.hello({ editor: "tab" });
  early.send({ type: "edit", base: step, count: 3, changes: { body: [[0, "abc"]] } });
  await early.next("steps");
  const late = await rawSocket(shared.secondServer.url, path);
  expect(await late.hello({ editor: "tab", step })).toMatchObject({ count: 3, steps: [{ step: step + 1 }] });
  early.send({ type: "edit", base: step + 1, count: 4, changes: { body: [3, [0, "d"]] } });
  await early.ended;

  expect((await api.delete(`${path}/live/editors/tab`)).body).toEqual({ count: 3 });
  late.send({ type: "edit", base: step + 1, count: 4, changes: { body: [3, [0, "e"]] } });
  await late.ended;
  expect((await checkpoint(api, path)).body).toBe("abc");
});
