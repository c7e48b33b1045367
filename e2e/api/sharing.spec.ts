import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { share, startTeam } from "../support/team";

async function privateDocument(workspace) {
  const { admin, invite } = await startTeam(await workspace.serve());
  const [owner, guest] = [await invite("Owner"), await invite("Guest")];
  const secret = await owner.session.create("documents", { title: "Salaries", visibility: "private" });
  return { admin, owner, guest, ...secret };
}

test("a private item is absent from lists, search, the feed, streams, presence and export", async ({ workspace }) => {
  const { admin, owner, guest, path } = await privateDocument(workspace);
  const stream = await guest.session.stream("/changes?presence=true");
  const ownStream = await owner.session.stream("/changes?cursor=now&presence=true");
  await owner.session.put(`${path}/presence/tab`, { unsaved: true });
  await expect.poll(() => ownStream.events).toMatchObject([{ event: "presence" }]);
  const trashed = await owner.session.create("documents", { visibility: "private" });
  await owner.session.delete(trashed.path, { "if-match": '"v1"' });
  const { id } = await owner.session.create("documents", { title: "Salaries, in general" });

  await expect.poll(() => stream.events).toMatchObject([{ data: { id } }]);
  for (const { session } of [guest, admin]) {
    for (const list of ["/documents?limit=1", "/changes?limit=1", "/search?q=salaries"]) {
      expect((await session.get(list)).body.items, list).toMatchObject([{ id }]);
    }
    expect((await session.get("/documents?trashed=true")).body.items).toEqual([]);
    expect((await session.get("/export")).text.match(/salaries[^/]*?\.md/gi)).toEqual(
      times(2, () => expect.stringContaining("general")),
    );
    expect((await session.get(path, { "if-none-match": "*" })).text).toBe((await session.get("/documents/999")).text);
  }
});

test("sharing has its own guard, leaves the item alone and shows in the feed", async ({ workspace }) => {
  const { owner, guest, path, item, id } = await privateDocument(workspace);
  const put = (body, tag?) => owner.session.put(`${path}/sharing`, body, tag ? { "if-match": tag } : {});
  const people = [{ id: guest.id, access: "view" }];
  expectProblem(await put({ people }), 428);
  expectProblem(await put({ people }, '"v1"'), 412);
  expectProblem(await put({ people: [{ id: "nobody", access: "view" }] }, '"s1"'), 400);
  expectProblem(await guest.session.get(path), 404);

  expect(countStatuses(await Promise.all(times(5, () => put({ people }, '"s1"'))))).toEqual({ 200: 1, 412: 4 });
  await expectUnchanged(guest.session, path, item);
  expect((await guest.session.get(`${path}/sharing`)).body).toEqual({
    visibility: "private",
    owner: { id: owner.id, name: "Owner" },
    people: [{ ...people[0], name: "Guest" }],
    handovers: [],
    etag: '"s2"',
    can: { edit: false, review: true, share: false, publish: false, delete_forever: false },
  });
  expect((await guest.session.get("/changes")).body.items).toMatchObject(times(2, () => ({ id, version: 1 })));
  expect((await guest.session.get("/documents")).body.items).toMatchObject([{ id }]);
});

test("losing an item ends that person's streams, presence and replayed answers", async ({ workspace }) => {
  const { owner, guest, path, id } = await privateDocument(workspace);
  await share(owner.session, path, { people: [{ id: guest.id, access: "edit" }] });
  const operations = [{ op: "update", collection: "documents", id, version: 2 }];
  const writes = [
    () => guest.session.save(path, 1, { body: "Mine" }, { "idempotency-key": "save" }),
    () => guest.session.post("/batch", { operations }, { "idempotency-key": "batch" }),
  ];
  for (const write of writes) expect((await write()).status).toBe(200);
  // Keys are each caller's own, so this is no resend.
  expectProblem(await owner.session.save(path, 1, { body: "Mine" }, { "idempotency-key": "save" }), 412);
  const visitors = (await guest.session.put(`${path}/presence/tab`, { unsaved: true })).body.items;
  expect(visitors).toEqual([{ editor: "tab", user_id: guest.id, name: "Guest", unsaved: true }]);
  const [lost, kept] = await Promise.all([guest, owner].map(({ session }) => session.stream("/changes?cursor=now")));

  await share(owner.session, path, { people: [] });
  await owner.session.save(path, 3, { body: "Later" });
  await lost.ended;
  expect(lost.events).toMatchObject([{ data: { id, version: 3, deleted: true, access: "lost" } }]);
  await expect.poll(() => kept.events.length).toBe(2);
  for (const write of writes) expectProblem(await write(), 404);
  expect((await owner.session.get(`${path}/presence`)).body.items).toEqual([]);
  const authors = (await owner.session.get(`${path}/versions`)).body.items.map(({ updated_by }) => updated_by);
  expect(authors).toEqual(["Owner", "Guest", "Guest", "Owner"]);
});
