import { transactionLock } from "../../db/postgres/driver";
import { times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { share, startTeam } from "../support/team";
import { closeTypists, rawSocket, setLive, Typist } from "../support/typist";
import { holdWriteLock, overtake } from "../support/write-lock";

// Typing and presence number nothing, so they leave the write lock to saves. Every other write still excludes them.

test.afterEach(closeTypists);

test("joining, typing and presence need no write lock", async ({ workspace }) => {
  const [one, two] = await Promise.all(times(2, () => workspace.serve()));
  const { path } = await one.api.create("documents", { body: "" });
  await setLive(one.api, path);
  const lock = await holdWriteLock(workspace);
  expect((await one.api.put(`${path}/presence/tab`, { unsaved: true })).body.items).toHaveLength(1);
  const [ada, bo] = [await Typist.join(one.url, path), await Typist.join(two.url, path)];
  await ada.type("a").isStored();
  await bo.sees("a");
  await lock.release();
  expect((await two.api.post(`${path}/live/checkpoint`)).body.body).toBe("a");
});

test("a save passes typing that waits on its own server", async ({ workspace }) => {
  const { api, url } = await workspace.serve();
  const [typed, saved] = [await api.create(), await api.create()];
  await setLive(api, typed.path);
  const ada = await Typist.join(url, typed.path);
  const lock = await holdWriteLock(workspace, transactionLock);
  ada.type("a");
  await lock.untilWaiting(1);
  expect((await api.save(saved.path, 1, { body: "Mine" })).status).toBe(200);
  expect(ada.live.isConfirmed).toBe(false);
  await lock.release();
  await ada.isStored();
});

test("a key is not stored if another server has just taken away the right to type it", async ({ workspace }) => {
  const [one, two] = await Promise.all(times(2, () => workspace.serve()));
  const { admin, invite } = await startTeam(one);
  const guest = await invite("Guest");
  const losses = {
    unshared: (path) => share(admin.session, path, { visibility: "private", people: [] }),
    trashed: (path) => admin.session.delete(path, ifMatch(1)),
    ended: (path) => setLive(admin.session, path, false),
    revoked: (_, token) => guest.session.delete(`/tokens/${token.id}`),
    demoted: () => admin.session.patch(`/people/${guest.id}`, { role: "viewer" }),
  };
  for (const [name, lose] of Object.entries(losses)) {
    const [{ path }, token] = [await admin.session.create("documents", { body: "" }), await guest.newToken()];
    await setLive(admin.session, path);
    const socket = await rawSocket(two.url, path, { authorization: `Bearer ${token.token}` });
    const { step } = await socket.hello();
    const type = () => socket.send({ type: "edit", base: step, count: 1, changes: { body: [[0, "x"]] } });
    await overtake(workspace, () => lose(path, token), type);
    expect(await socket.next("closed"), name).toMatchObject({ count: 0, reason: expect.not.stringMatching("refused") });
    expect(await workspace.query("select from live_steps"), name).toEqual([]);
  }
});
