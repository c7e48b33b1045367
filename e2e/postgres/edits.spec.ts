import { transactionLock } from "../../db/postgres/driver";
import { expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { share, startTeam } from "../support/team";
import { setLive } from "../support/typist";
import { holdWriteLock, overtake } from "../support/write-lock";

// Merges and partial edits commit as saves do, with no transaction of their own.

const twoServers = (workspace) => Promise.all(times(2, () => workspace.serve()));

const body = "# One\n\nFirst\n\n# Two\n\nSecond\n";
const edit = (edit) => (api, path, headers?) => api.post(`${path}/edits`, { edits: [edit], base_version: 1 }, headers);
const ways = Object.entries({
  append: edit({ op: "append", text: "Mine" }),
  replace: edit({ op: "replace", old: "Second", new: "Mine" }),
  section: edit({ op: "replace-section", section: "Two", text: "Mine" }),
  merge: (api, path, headers?) =>
    api.post(`${path}/merge`, { base_version: 1, body: body.replace("Second", "Mine") }, headers),
});

test("a merge or a partial edit waits for no transaction, and is made once for its key", async ({ workspace }) => {
  const [{ api: one }, { api: two }] = await twoServers(workspace);
  for (const [name, write] of ways) {
    const { path } = await one.create("documents", { body });
    const lock = await holdWriteLock(workspace, transactionLock);
    for (const api of [one, two]) {
      expect((await write(api, path, { "idempotency-key": name })).body.version, name).toBe(2);
    }
    await lock.release();
    const action = name === "merge" ? "merged" : "edited";
    expect((await two.get(`${path}/versions`)).body.items, name).toMatchObject([{ action }, { version: 1 }]);
    expect((await two.get(path)).body.body, name).toContain("Mine");
  }
});

test("one that is overtaken by a save keeps both texts, and by the trash writes nothing", async ({ workspace }) => {
  const [{ api: one }, { api: two }] = await twoServers(workspace);
  for (const [name, write] of ways) {
    const [saved, trashed] = [await one.create("documents", { body }), await one.create("documents", { body })];
    const save = () => one.save(saved.path, 1, { body: body.replace("First", "Theirs") });
    expect((await overtake(workspace, save, () => write(two, saved.path))).body.version, name).toBe(3);
    expect((await one.get(saved.path)).body.body, name).toMatch(/Theirs.*Mine/s);

    const trash = () => one.delete(trashed.path, ifMatch(1));
    expect([404, 409], name).toContain((await overtake(workspace, trash, () => write(two, trashed.path))).status);
    expect((await one.get(`${trashed.path}/versions`)).body.items, name).toHaveLength(2);
  }
});

test("one that is overtaken by a loss of access writes nothing", async ({ workspace }) => {
  const [one, two] = await twoServers(workspace);
  const { admin, invite } = await startTeam(one);
  const { id, cookie } = await invite("Guest");
  for (const [, write] of ways) {
    const { path, item } = await admin.session.create("documents", { body });
    const demote = () => share(admin.session, path, { visibility: "private", people: [{ id, access: "view" }] });
    expectProblem(await overtake(workspace, demote, () => write(two.api.with({ cookie }), path)), 403);
    await expectUnchanged(admin.session, path, item);
  }
});

test("one whose item has just gone live becomes a step", async ({ workspace }) => {
  const [{ api: one }, { api: two }] = await twoServers(workspace);
  for (const [name, write] of ways) {
    const { path } = await one.create("documents", { body });
    const start = () => setLive(one, path);
    expect((await overtake(workspace, start, () => write(two, path))).body.version, name).toBe(2);
  }
  expect(await workspace.query("select distinct item_key from live_steps")).toHaveLength(ways.length);
});

test("one that is overtaken by its twin is made once", async ({ workspace }) => {
  const apis = (await twoServers(workspace)).map(({ api }) => api);
  for (const [name, write] of ways) {
    const { path } = await apis[0].create("documents", { body });
    const [first, twin] = apis.map((api) => () => write(api, path, { "idempotency-key": name }));
    expect((await overtake(workspace, first, twin)).body.version, name).toBe(2);
    expect((await apis[0].get(path)).body.version, name).toBe(2);
  }
});
