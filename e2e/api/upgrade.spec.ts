import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { expectAnswers, loadReleased, released } from "../support/released";
import { password } from "../support/workspace";

async function expectReplay(api, { path, body, key, answer }) {
  expect((await api.post(path, body, { "idempotency-key": key })).body).toMatchObject(answer);
}

const nextIds = async (api) => [(await api.create("documents")).id, (await api.create("articles")).id];

test("a workspace of format 1 opens whole, without what it leaked", async ({ workspace }) => {
  const recorded = await loadReleased(workspace);
  const { people } = recorded;
  const { api } = await workspace.serve();

  await expectAnswers(api, recorded);
  const writer = api.with({ cookie: people.writer.cookie });
  await expectReplay(writer, recorded.keyed);
  expect((await writer.get("/documents/5/versions/3")).body.restored_from).toBe("trash");
  expect(await nextIds(writer)).toEqual([7, 6]);

  const [page, again] = await Promise.all([api.get("/p/2"), api.get("/p/2")]);
  expect(page.text).toContain(">Four coins.</p>");
  expect(page.text).not.toMatch(/thin|three/);
  expect(again.headers.etag).toBe(page.headers.etag);
  expect((await api.get("/p/3")).status).toBe(404);

  const admin = await api.signIn({ email: people.admin.email, password });
  await admin.patch(`/people/${people.leaver.id}`, { active: true });
  expectProblem(await api.withToken(people.leaver.token).get("/documents"), 401);
});

test("a workspace of format 1 that was once restored opens whole, and counts on", async ({ workspace, database }) => {
  const recorded = await loadReleased(workspace, "1-restored");
  const { api, stop } = await workspace.serve();

  await expectAnswers(api, recorded);
  const writer = api.with({ cookie: recorded.people.writer.cookie });
  await expectReplay(writer, recorded.keyed);
  expect(await nextIds(writer)).toEqual(recorded.nextIds);
  expect(
    (await api.post("/links/redeem", { secret: recorded.invitation, name: "Late", password })).body.user.role,
  ).toBe("editor");

  const { version, body } = (await writer.get("/documents/1")).body;
  expectProblem(await writer.save("/documents/1", version - 1, { body: "Stale" }), 412);
  await writer.save("/documents/1", version, { body: `${body}\nMore.` });
  expect((await writer.get(`/documents/1/versions/${version + 1}`)).body.body).toBe(`${body}\nMore.`);

  // Neither what the release erased, nor what is erased after it was moved, may stay in the old tables' pages.
  const item = (await writer.get("/documents/2")).body;
  await writer.delete("/documents/2", ifMatch(item.version));
  expect((await writer.delete("/documents/2/forever", ifMatch(item.version + 1))).status).toBe(200);
  await stop();
  if (database === "sqlite") {
    expect(readFileSync(workspace.file, "latin1").match(/the (zymology|aardvark|private document)/g)).toBeNull();
  }
});

test("released items get paths from their titles, and the team's ignore private ones", async ({ workspace }) => {
  const { people } = await loadReleased(workspace);
  await workspace.query("update documents set title = 'Q1: plan'");
  await workspace.query("update articles set title = 'q1/PLAN'");
  const writer = (await workspace.serve()).api.withToken(people.writer.token);
  const { items } = (await writer.get("/tree")).body;
  const team = items.filter(({ visibility }) => visibility === "team");
  const nameAt = (_, index) => (index === 0 ? "q1 plan.md" : `q1 plan (${index + 1}).md`);
  expect(team.length).toBeLessThan(items.length);
  expect(team.map(({ path }) => path.toLowerCase())).toEqual(team.map(nameAt));
  expect(new Set(items.map(({ path }) => path.toLowerCase())).size).toBe(items.length);

  const [trashed] = (await writer.get("/documents?trashed=true")).body.items;
  expect(trashed.path).toBe("Q1 plan.md");
  const address = `/documents/${trashed.id}`;
  expect((await writer.post(`${address}/restore`, {}, ifMatch(trashed.version))).body.path).toMatch(/^Q1 plan \(/);
  expect((await writer.save(address, trashed.version + 1, { title: "Later" })).body.path).toBe("Later.md");
});

test("rows that name a user or an item deleted by hand do not stop the upgrade", async ({ workspace, database }) => {
  const { people } = await loadReleased(workspace);
  await workspace.query("update documents set owner_id = 'gone' where id = 1");
  await workspace.query("update revisions set author_id = 'gone'");
  await workspace.query("delete from articles where id = 3 or id = 5");
  const writer = (await workspace.serve()).api.withToken(people.writer.token);
  expect((await writer.get("/documents/1/sharing")).body.owner).toBeNull();
  expect((await writer.get("/documents/1/versions?limit=200")).body.items).toHaveLength(72);
  // SQLite does not check them while it migrates.
  if (database === "sqlite") expect(await workspace.query("pragma foreign_key_check")).toEqual([]);
  expect(await nextIds(writer)).toEqual([7, 6]);
});

test("the database refuses a row that names no item or no user", async ({ workspace }) => {
  const { people } = await loadReleased(workspace, "1-restored");
  const writer = (await workspace.serve()).api.withToken(people.writer.token);
  await writer.get("/search?q=medlar");
  const key = "(select min(key) from items)";
  const user = `'${people.admin.id}'`;
  const refused = [
    ...["revisions", "changes", "shares", "presence", "publications", "paths", "search_entries"].map(
      (table) => `update ${table} set item_key = -item_key`,
    ),
    "insert into holds values (-1, '', '')",
    "insert into imports values (-1, 1, '', '', 0, '', '', '', '')",
    `insert into handovers values (-1, '', ${user}, ${user}, ${user})`,
    "update items set owner_id = 'nobody'",
    "update revisions set author_id = 'nobody'",
    `delete from items where key = ${key}`,
  ];
  for (const statement of refused) await expect(workspace.query(statement), statement).rejects.toThrow(/foreign key/i);
});

for (const [folder, published] of [
  ["1", ">Four coins.</p>"],
  ["1-restored", "Line 8 of the team article"],
]) {
  test(`a backup of format ${folder} is restored with every version`, async ({ workspace, database }) => {
    test.skip(database !== "sqlite", "PostgreSQL is restored with its own tools.");
    // The database that it replaces is of format 1 too, and a page went down after the backup.
    const { people, answers } = await loadReleased(workspace, folder);
    await workspace.query("update publications set version = null where article_id = 1");
    const file = join(workspace.folder, "backup.db");
    writeFileSync(file, released(folder, "sqlite-backup.db"));
    // A restore counts from the workspace's age, so this keeps today's date out of the test.
    new Sqlite(file).exec("update workspace set created_at = '2020-01-01T00:00:00.000Z'").close();
    expect(await workspace.run(["restore", file])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("the sharing of 0 item(s) and 1 public page(s)"),
    });
    const { api } = await workspace.serve();
    await expectAnswers(api, { people, answers: answers.filter(({ path }) => /\/versions\/\d/.test(path)) });
    expect((await api.get("/p/2")).text).toContain(published);
    expect((await api.get("/p/1")).status).toBe(404);
  });
}
