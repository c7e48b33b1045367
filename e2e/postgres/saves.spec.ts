import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { moveFolder } from "../support/folders";
import { ifMatch } from "../support/http";
import { startRelay } from "../support/relay";
import { share, startTeam } from "../support/team";
import { setLive } from "../support/typist";
import { holdWriteLock, overtake } from "../support/write-lock";

// A save reads with no lock held. Here its rival commits after that read, and just before the save's own commit.

const twoServers = (workspace) => Promise.all(times(2, () => workspace.serve()));

test("a save that is overtaken by a save, a move or the trash is stale", async ({ workspace }) => {
  const [{ api: one }, { api: two }] = await twoServers(workspace);
  const rivals = {
    saved: (path) => one.save(path, 1, { body: "Theirs" }),
    moved: (path) => one.save(path, 1, { path: "elsewhere.md" }),
    carried: () => moveFolder(one, "carried", "arrived"),
    trashed: (path) => one.delete(path, ifMatch(1)),
  };
  for (const [folder, rival] of Object.entries(rivals)) {
    const { path } = await one.create("documents", { folder });
    const save = () => two.save(path, 1, { body: "Mine" });
    expectProblem(await overtake(workspace, () => rival(path), save), 412);
    expect((await two.get(`${path}/versions`)).body.items, folder).toHaveLength(2);
    expect((await two.get(`${path}/versions/2`)).body.body, folder).not.toBe("Mine");
  }
});

test("a save that is overtaken by sharing is judged by the new sharing", async ({ workspace }) => {
  const [one, two] = await twoServers(workspace);
  const { admin, invite } = await startTeam(one);
  const guest = await invite("Guest");
  for (const [people, status] of [
    [[], 404],
    [[{ id: guest.id, access: "view" }], 403],
    [[{ id: guest.id, access: "edit" }], 200],
  ]) {
    const { path, item } = await admin.session.create();
    const close = () => share(admin.session, path, { visibility: "private", people });
    const save = () => two.api.with({ cookie: guest.cookie }).save(path, 1, { body: "Mine" });
    expect((await overtake(workspace, close, save)).status).toBe(status);
    if (status !== 200) await expectUnchanged(admin.session, path, item);
  }
});

test("a save to an item that has just gone live reaches its editors as a step", async ({ workspace }) => {
  const [{ api: one }, { api: two }] = await twoServers(workspace);
  const { path } = await one.create();
  const save = () => two.save(path, 1, { body: "Mine" });
  expect((await overtake(workspace, () => setLive(one, path), save)).body.version).toBe(2);
  expect(await workspace.query("select changes from live_steps")).toEqual([
    { changes: expect.stringContaining("Mine") },
  ]);
});

test("a save waits for a hold that was taken after its read", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const { path } = await api.create();
  const lock = await holdWriteLock(workspace);
  const saved = api.save(path, 1, { body: "Mine" });
  await lock.untilWaiting(1);
  const expiry = new Date(Date.now() + 1000).toISOString();
  await workspace.query(`insert into holds (item_key, holder, expires_at) select key, 'merge', '${expiry}' from items`);
  await lock.release();
  expect(Date.parse((await saved).body.updated_at)).toBeGreaterThanOrEqual(Date.parse(expiry));
});

test("an idempotency key that is taken after the read lets nothing through", async ({ workspace }) => {
  const [{ api: one }, { api: two }] = await twoServers(workspace);
  const [first, second] = [await one.create(), await one.create()];
  const save = (api, { path }) => api.save(path, 1, { body: "Mine" }, { "idempotency-key": "same" });
  const refused = await overtake(
    workspace,
    () => save(one, first),
    () => save(two, second),
  );
  expectProblem(refused, 422, "idempotency-key-reused");
  await expectUnchanged(one, second.path, second.item);
  expect((await save(two, first)).body).toMatchObject({ version: 2, body: "Mine" });
});

test("a save whose commit is unknown is not sent again", async ({ workspace }) => {
  const relay = await startRelay(workspace.env.DATABASE_URL);
  try {
    const { api } = await workspace.serve({ DATABASE_URL: relay.url });
    const { path } = await api.create();
    const lock = await holdWriteLock(workspace);
    // With no version to go stale, a second try would make a second one.
    const answer = api.put(path, { body: "Mine" }, { "if-match": "*" });
    await lock.untilWaiting(1);
    relay.cut();
    await lock.release();
    expectProblem(await answer, 503, "unavailable");
    await expect.poll(() => workspace.query("select version from items")).toEqual([{ version: "2" }]);
  } finally {
    relay.stop();
  }
});

test("saves that the database refuses together are made under the lock, and the log says why", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { path } = await server.api.create();
  await workspace.query("drop function commit_saves");
  expect((await server.api.save(path, 1, { body: "Mine" })).body).toMatchObject({ version: 2, body: "Mine" });
  await server.printed(/"level":"warn".*commit_saves.*does not exist.*could not commit saves together/);
});

test("under saves and other writes on two servers, a reader of the feed skips nothing", async ({ workspace }) => {
  const apis = (await twoServers(workspace)).map(({ api }) => api);
  const stream = await apis[0].stream("/changes");
  const [writers, rounds] = [16, 12];
  const statuses = await Promise.all(
    times(writers, async (writer) => {
      const { path } = await apis[writer % 2].create();
      const answers = [];
      for (let version = 1; version < rounds; version++) {
        const changes = (writer + version) % 4 ? { body: `${path} é ${version}` } : { title: `Title ${version}` };
        answers.push(await apis[(writer + version) % 2].save(path, version, changes));
      }
      for (const { body } of answers) {
        expect((await apis[0].get(`${path}/versions/${body.version}`)).body.body).toBe(body.body);
      }
      return answers;
    }),
  );
  expect(countStatuses(statuses.flat())).toEqual({ 200: writers * (rounds - 1) });
  await expect.poll(() => stream.events.length).toBe(writers * rounds);
  stream.close();
  const heard = stream.events.map(({ data }) => ({ id: `${data.id}`, version: `${data.version}` }));
  const stored = "select id, revisions.version from revisions join items on key = item_key order by seq";
  expect(heard).toEqual(await workspace.query(stored));
});
