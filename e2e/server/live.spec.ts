import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { liveTimes } from "../../lib/contract/limits";
import { expect, test } from "../support/fixtures";
import { closeTypists, rawSocket, setLive, Typist } from "../support/typist";

test.afterEach(closeTypists);

async function sitting(workspace) {
  const server = await workspace.serve();
  const { path } = await server.api.create("documents", { body: "one" });
  await setLive(server.api, path);
  return { server, path, ada: await Typist.join(server.url, path) };
}

test("a confirmed key survives SIGKILL, and becomes a version with no editor left", async ({ workspace }) => {
  const { server, path, ada } = await sitting(workspace);
  await ada.type(" two").isStored();
  await server.stop("SIGKILL");
  ada.live.close();
  const { api } = await workspace.serve();
  await expect.poll(async () => (await api.get(path)).body).toMatchObject({ version: 2, body: "one two" });
});

test("a backup holds typing that has no version, and an editor hears that it was restored", async ({ workspace }) => {
  const { server, path, ada } = await sitting(workspace);
  await ada.type(" two").isStored();
  await server.stop();
  const backup = join(workspace.folder, "backup.db");
  expect((await workspace.run(["backup", backup])).code).toBe(0);

  const later = await workspace.serve();
  ada.url = later.url;
  await ada.type(" lost").isStored();
  await later.stop();
  expect((await workspace.run(["restore", backup])).code).toBe(0);
  const { api, url } = await workspace.serve();
  ada.url = url;
  await expect.poll(() => ada.setAside).toMatchObject([{ cause: "restored", mine: { body: "one two lost" } }]);
  await ada.type(" three").isStored();
  expect((await api.post(`${path}/live/checkpoint`)).body.body).toBe("one two three");
});

test("an editor that slept through a restore and a new start of live writing gets the whole text", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { path } = await server.api.create("documents", { body: "one" });
  expect((await workspace.run(["backup", "backup.db"])).code).toBe(0);
  await server.api.save(path, 1, { body: "two" });
  await setLive(server.api, path);
  const ada = await Typist.join(server.url, path);
  ada.goOffline();
  await server.stop();
  expect((await workspace.run(["restore", "backup.db"])).code).toBe(0);
  const { api, url } = await workspace.serve();
  await setLive(api, path);
  ada.url = url;
  await ada.comeBack();
  expect([ada.body, ada.setAside]).toMatchObject(["one", [{ cause: "restored", mine: { body: "two" } }]]);
});

test("typing that was long apart is never spliced in", async ({ api }) => {
  const { path } = await api.create("documents", { body: "one" });
  await setLive(api, path);
  const [ada, bo] = [await Typist.join(api.url, path), await Typist.join(api.url, path)];
  const delayed = await rawSocket(api.url, path);
  const { step } = await delayed.hello();
  ada.goOffline();
  ada.type(" apart");
  await bo.type(" together").isStored();
  await sleep(liveTimes.apart + 100);

  delayed.send({ type: "edit", base: step, count: 1, changes: { body: [3, [0, " delayed"]] } });
  expect((await delayed.next("closed")).reason).toBe("behind");
  await ada.comeBack();
  expect(ada.setAside).toMatchObject([{ cause: "apart", base: { body: "one" }, mine: { body: "one apart" } }]);
  expect([ada.body, (await api.post(`${path}/live/checkpoint`)).body.body]).toEqual(["one together", "one together"]);
});
