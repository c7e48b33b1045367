import { countStatuses, expectProblem, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { createAt, folderAt, itemsAt, moveFolder, namesIn, newFolder } from "../support/folders";
import { upload } from "../support/uploads";

test("a folder moves with all that is in it, each item as a new version @next", async ({ api, client }) => {
  const top = newFolder();
  const [from, to] = [`${top}/100% old`, `${top}/new/Place`];
  const [named] = await createAt(api, [`${from}/a.md`, `${top}/100% OLD/b/c.md`, `${from}er/stays.md`]);
  const following = await api.create("articles", { title: "Draft", folder: from });
  await upload(api, `${from}/b/plan.png`, "Bytes");
  const seen = await client.folders.get(from);
  expect(seen).toMatchObject({ items: 3, files: 1 });
  // A move cannot lose text, so an edit does not get in its way.
  await api.save(`/documents/${named.id}`, 1, { body: "Edited" });
  const cursor = (await api.get("/changes?cursor=now")).body.next;

  const moved = await client.folders.move(seen, to, { idempotencyKey: top });
  expect(moved).toEqual({ ...(await client.folders.get(to)), path: to, items: 3, files: 1, left_behind: 0 });
  expect(await client.folders.move(seen, to, { idempotencyKey: top })).toEqual(moved);
  expectProblem(await folderAt(api, from), 404);
  expect(await namesIn(api, top)).toEqual(["100% older", "new"]);
  expect(await namesIn(api, `${to}/b`)).toEqual(["c.md", "plan.png"]);
  expect((await api.get(`/files/${to}/b/plan.png`)).status).toBe(200);
  expect((await api.get(`/documents/${named.id}/versions/3`)).body).toMatchObject({
    body: "Edited",
    moved: { from: `${from}/a.md`, to: `${to}/a.md` },
  });
  expect((await api.get(`/changes?cursor=${cursor}`)).body.items).toHaveLength(3);
  expect((await api.save(following.path, 2, { title: "Final" })).body.path).toBe(`${to}/Final.md`);
});

test("a move that is unguarded, stale, into itself, too deep or onto a taken path moves nothing", async ({ api }) => {
  const top = newFolder();
  const from = `${top}/from`;
  await createAt(api, [`${from}/a.md`, `${from}/b`]);
  const stale = (await folderAt(api, from)).body;
  const others = ["page/A.md", "folder/b/c.md", "above/deep", "plain"];
  await createAt(api, [`${from}/deep/z.md`, ...others.map((path) => `${top}/${path}`)]);
  const current = (await folderAt(api, from)).body;

  expectProblem(await api.patch(`/folders/${from}`, { path: `${top}/to` }), 428);
  const refused = await api.patch(`/folders/${from}`, { path: `${top}/to` }, { "if-match": stale.etag });
  expectProblem(refused, 412);
  expect(refused.body.current).toEqual(current);
  for (const to of [`${top}/FROM/inner`, `${top}/${"a/".repeat(29)}a`, `${top}/${"a".repeat(985)}`, "", "a/.."]) {
    expectProblem(await moveFolder(api, from, to), 400, "invalid-request");
  }
  for (const to of ["page", "folder", "above", "plain", "plain/below"]) {
    expectProblem(await moveFolder(api, from, `${top}/${to}`), 409, "path-taken");
  }
  expect((await folderAt(api, from)).body).toEqual(current);
  expect(await itemsAt(api, `${from}/a.md`)).toMatchObject([{ version: 1 }]);
});

test("a folder changes its case, and merges into the one that holds it", async ({ api }) => {
  const top = newFolder();
  const [inner, outer] = await createAt(api, [`${top}/a/a/x.md`, `${top}/a/x.md`, `${top}/y.md`]);
  expect((await moveFolder(api, `${top}/a`, `${top}/A`)).body.path).toBe(`${top}/A`);
  expect(await namesIn(api, top)).toEqual(["A", "y.md"]);
  expect((await moveFolder(api, `${top}/a`, top)).body.items).toBe(3);
  expect(await itemsAt(api, `${top}/x.md`)).toMatchObject([{ id: outer.id }]);
  expect(await itemsAt(api, `${top}/a/x.md`)).toMatchObject([{ id: inner.id }]);
});

test("of moves that race from one tag, one wins whole", async ({ shared }) => {
  const top = newFolder();
  const apis = [shared.server.api, shared.secondServer.api];
  await createAt(
    apis[0],
    times(120, (index) => `${top}/from/${index}.md`),
  );
  const guard = { "if-match": (await folderAt(apis[0], `${top}/from`)).body.etag };
  const move = (index) => apis[index % 2].patch(`/folders/${top}/from`, { path: `${top}/${index}` }, guard);
  expect(countStatuses(await Promise.all(times(6, move)))).toEqual({ 200: 1, 404: 5 });
  const [winner, ...others] = await namesIn(apis[0], top);
  expect([(await folderAt(apis[0], `${top}/${winner}`)).body.items, others]).toEqual([120, []]);
});
