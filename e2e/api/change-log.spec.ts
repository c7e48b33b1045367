import { expect, test } from "../support/fixtures";
import { cookieOf, ifMatch } from "../support/http";
import { share, startTeam } from "../support/team";
import { password } from "../support/workspace";

const feedOf = async ({ session }, cursor = "") => (await session.get(`/changes?cursor=${cursor}&limit=200`)).body;

const told = async (member, cursor?) =>
  (await feedOf(member, cursor)).items.map(({ version, action, access }) => `v${version} ${access ?? action}`);

/** As a program written for the first release does it: from `deleted` alone, an entry at a time. */
async function mirrorOf({ session }, cursor = "", ids = new Set()) {
  for (;;) {
    const { items, next } = (await session.get(`/changes?cursor=${cursor}&limit=1`)).body;
    if (items.length === 0) return [...ids];
    for (const { id, deleted } of items) deleted ? ids.delete(id) : ids.add(id);
    cursor = next;
  }
}

test("each change says what happened, who did it and when, and holds no text", async ({ workspace }) => {
  const { admin, invite } = await startTeam(await workspace.serve());
  const writer = await invite("Writer");
  const stream = await admin.session.stream("/changes");
  const { path, id } = await writer.session.create("articles", { title: "Zebra", body: "One\n\nTwo" });
  const saved = (await writer.session.save(path, 1, { body: "One!\n\nTwo" })).body;
  await admin.session.post(`${path}/merge`, { base_version: 1, body: "One\n\nTwo!" });
  const tag = async () => ({ "if-match": (await admin.session.get(`${path}/publication`)).body.etag });
  await writer.session.put(`${path}/publication`, { version: 3 }, await tag());
  await admin.session.delete(`${path}/publication`, await tag());
  await share(writer.session, path, { people: [] });
  await admin.session.patch(`/people/${writer.id}`, { role: "viewer" });
  await admin.session.post(`/people/${writer.id}/handover`, { to: admin.id });
  await admin.session.delete(path, ifMatch(3));
  await admin.session.post(`${path}/restore`, {}, ifMatch(4));
  await admin.session.delete(path, ifMatch(5));
  await admin.session.delete(`${path}/forever`, ifMatch(6));

  const { items } = await feedOf(admin);
  expect(items.map(({ version, action, changed_by }) => `v${version} ${action} ${changed_by}`)).toEqual([
    "v1 created Writer",
    "v2 edited Writer",
    "v3 merged Admin",
    "v3 published Writer",
    "v3 withdrawn Admin",
    "v3 sharing-changed Writer",
    "v3 handed-over Admin",
    "v4 trashed Admin",
    "v5 restored Admin",
    "v6 trashed Admin",
    "v7 erased Admin",
  ]);
  const who = { changed_at: saved.updated_at, changed_by: "Writer", user_id: writer.id };
  const entry = { collection: "articles", id, version: 2, deleted: false };
  expect(items[1]).toEqual({ ...entry, action: "edited", ...who, access: null });
  const times = items.map(({ changed_at }) => Date.parse(changed_at));
  expect(times.filter((time, index) => time >= (times[index - 1] ?? 0))).toHaveLength(11);
  await expect.poll(() => stream.events.map(({ data }) => data)).toEqual(items);
  expect(JSON.stringify(await workspace.query("select * from changes"))).not.toMatch(/Zebra|Two/);
});

test("losing and regaining an item is told to that person alone, from any cursor", async ({ workspace }) => {
  const { admin, invite } = await startTeam(await workspace.serve());
  const guest = await invite("Guest");
  const { path, id } = await admin.session.create();
  const { next: before } = await feedOf(guest);
  await admin.session.save(path, 1, {});
  await share(admin.session, path, { visibility: "private" });
  await admin.session.save(path, 2, {});
  const latecomer = await invite("Latecomer");

  const lost = { collection: "documents", id, version: 2, deleted: true, action: "sharing-changed", access: "lost" };
  for (const cursor of [before, "", "0"]) {
    expect((await feedOf(guest, cursor)).items).toEqual([
      { ...lost, changed_at: expect.any(String), changed_by: null, user_id: null },
    ]);
  }
  expect(await mirrorOf(guest, before, new Set([id]))).toEqual([]);
  const { next: afterLoss } = await feedOf(guest);

  await share(admin.session, path, { people: [{ id: guest.id, access: "view" }] });
  expect(await told(guest, afterLoss)).toEqual(["v3 gained"]);
  expect(await told(guest, before)).toEqual(["v2 edited", "v2 lost", "v3 edited", "v3 gained"]);
  for (const cursor of [before, afterLoss]) expect(await mirrorOf(guest, cursor)).toEqual([id]);

  await share(admin.session, path, { people: [] });
  await admin.session.delete(path, ifMatch(3));
  await admin.session.delete(`${path}/forever`, ifMatch(4));
  expect(await told(guest, before)).toEqual(["v2 lost", "v3 lost"]);
  expect(await told(latecomer)).toEqual([]);
  expect((await feedOf(admin)).items.filter(({ access }) => access)).toEqual([]);

  // A loss from before it opened does not end a stream.
  const stream = await guest.session.stream(`/changes?cursor=${before}`);
  await expect.poll(() => stream.events).toHaveLength(2);
  await admin.session.create();
  await expect.poll(() => stream.events.map(({ data }) => data.access)).toEqual(["lost", "lost", null]);
});

test("someone who was deactivated hears of losing only what they once could read", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const { id, email } = await invite("Leaver");
  const known = await admin.session.create();
  const openedLater = await admin.session.create("documents", { visibility: "private" });
  await admin.session.patch(`/people/${id}`, { active: false });
  const madeLater = await admin.session.create();
  await share(admin.session, openedLater.path, { visibility: "team" });
  await admin.session.patch(`/people/${id}`, { name: "Renamed" });
  for (const { path } of [known, openedLater, madeLater]) await share(admin.session, path, { visibility: "private" });
  await admin.session.patch(`/people/${id}`, { active: true });
  const session = server.api.with({ cookie: cookieOf(await server.api.post("/session", { email, password })) });
  expect((await feedOf({ session })).items).toMatchObject([{ id: known.id, access: "lost" }]);
});

test("the heir of a personal item gains it", async ({ workspace }) => {
  const { admin, invite } = await startTeam(await workspace.serve());
  const owner = await invite("Owner");
  for (const visibility of ["team", "private"]) await owner.session.create("documents", { visibility });
  const { next } = await feedOf(admin);
  await admin.session.patch(`/people/${owner.id}`, { role: "viewer" });
  await admin.session.post(`/people/${owner.id}/handover`, { to: admin.id, personal: true });
  expect(await told(admin, next)).toEqual(["v1 handed-over", "v1 gained"]);
  expect(await told(owner, next)).toEqual(["v1 handed-over", "v1 handed-over"]);
});

test("a follower that fails holds up no save, and catches up by itself once it can", async ({ workspace }) => {
  const server = await workspace.serve();
  await workspace.query("alter table search_entries rename to hidden");
  const { path } = await server.api.create();
  await server.printed(/"follower":"search"/);
  expect((await server.api.save(path, 1, { body: "Later" })).status).toBe(200);
  await workspace.query("alter table hidden rename to search_entries");
  await expect
    .poll(() => workspace.query("select name from followers where seq = 2"))
    .toContainEqual({ name: "search" });
  expect((await server.api.get("/search?q=later")).body.items).toHaveLength(1);
});
