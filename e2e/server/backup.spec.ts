import { chownSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { expectNoReuse, handOut } from "../support/restoring";
import { from, upload } from "../support/uploads";

const succeeded = { code: 0, stderr: "" };
const refused = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });

function rowsIn(file, query) {
  const database = new Sqlite(file, { readonly: true });
  const rows = database.prepare(query).all();
  database.close();
  return rows;
}

test("a backup taken under writes is one consistent moment, private to its owner", async ({ workspace }) => {
  const { api, client } = await workspace.serve();
  const { id } = await api.create();
  let isWriting = true;
  const writers = times(4, async () => {
    while (isWriting) await client.documents.update(id, ({ version }) => ({ body: `after ${version}` }));
  });
  expect(await workspace.run(["backup", "copies/my backup.db"])).toMatchObject(succeeded);
  isWriting = false;
  await Promise.all(writers);

  const file = join(workspace.folder, "copies/my backup.db");
  expect(readdirSync(join(workspace.folder, "copies"))).toEqual(["my backup.db"]);
  expect(statSync(file).mode & 0o077).toBe(0);
  const counts = "(select count(*) from revisions) as revisions, (select count(*) from changes) as changes";
  const [{ version, ...rest }] = rowsIn(file, `select version, body, ${counts} from items`);
  expect(rest).toEqual({ body: `after ${version - 1}`, revisions: version, changes: version });
});

test("backup overwrites nothing unasked, never the database, and invents no workspace", async ({ workspace }) => {
  expect(await workspace.run(["backup", "b.db"])).toMatchObject(refused(/no database at/));
  const { api } = await workspace.serve();
  const { path, item } = await api.create();
  writeFileSync(join(workspace.folder, "b.db"), "precious");
  expect(await workspace.run(["backup", "b.db"])).toMatchObject(refused(/exists/));
  expect(readFileSync(join(workspace.folder, "b.db"), "utf8")).toBe("precious");
  expect(await workspace.run(["backup", "--force", "b.db"])).toMatchObject(succeeded);
  expect(await workspace.run(["backup", "--force", workspace.file])).toMatchObject(refused(/database itself/));
  for (const _ of times(2, String)) {
    expect(await workspace.run(["backup", "--force", `${workspace.file}.bak`])).toMatchObject(succeeded);
  }
  for (const folder of ["data", "new/"]) {
    expect(await workspace.run(["backup", "--force", folder])).toMatchObject(refused(/is a folder/));
  }
  await expectUnchanged(api, path, item);
});

test("restore brings back text, history, trash, search and pages, and keeps what it replaces", async ({
  workspace,
}) => {
  const before = await workspace.serve();
  const { path } = await before.api.create("articles", { body: "first" });
  await before.api.save(path, 1, { body: "aardvark" });
  await before.api.put(`${path}/publication`, { version: 2 });
  await before.api.delete((await before.api.create()).path, ifMatch(1));
  await workspace.run(["backup", "b.db"]);
  await before.api.save(path, 2, { body: "only in the log" });

  expect(await workspace.run(["restore", "b.db"])).toMatchObject(refused(/a server .* has it open/));
  expect((await before.api.get(path)).body.body).toBe("only in the log");
  await before.stop("SIGKILL");
  const { stdout } = await workspace.run(["restore", "b.db"]);
  const kept = /kept as (.+\.db)\./.exec(stdout)[1];
  expect(rowsIn(kept, "select body from items where collection = 'articles'")).toEqual([{ body: "only in the log" }]);

  const { api, client } = await workspace.serve();
  const versions = (await api.get(`${path}/versions`)).body.items;
  expect(versions.map(({ action }) => action)).toEqual(["recovered", "edited", "created"]);
  const texts = await Promise.all(versions.map(({ version }) => client.articles.version(1, version)));
  expect(texts.map(({ body }) => body)).toEqual(["aardvark", "aardvark", "first"]);
  expect((await api.get("/search?q=aardvark")).body.items).toHaveLength(1);
  expect((await api.get("/documents?trashed=true")).body.items).toHaveLength(1);
  expect((await api.get("/p/1")).text).toContain("aardvark");
});

test("nothing handed out since a backup means anything else, however often it is restored", async ({ workspace }) => {
  let server = await workspace.serve();
  await server.api.create("articles");
  await workspace.run(["backup", "b.db"]);
  const lost = [await handOut(server.api, "lost")];
  for (let round = 0; round < 2; round++) {
    await server.stop();
    rmSync(workspace.dataDir, { recursive: true });
    expect(await workspace.run(["restore", "b.db"])).toMatchObject(succeeded);
    server = await workspace.serve();
    lost.push(await expectNoReuse(server.api, ...lost));
  }
});

test("a comment follows its passage across the jump in versions", async ({ workspace }) => {
  const before = await workspace.serve();
  const { path } = await before.api.create("documents", { body: "We ship on Friday." });
  await before.api.post(`${path}/comments`, { text: "Sure?", quote: "Friday" });
  await before.api.save(path, 1, { body: "Yes. We ship on Friday." });
  await before.stop();
  await workspace.run(["backup", "b.db"]);
  await workspace.run(["restore", "b.db"]);
  const { api } = await workspace.serve();
  const saved = await api.save(path, (await api.get(path)).body.version, { body: "Oh yes. We ship on Friday." });
  expect((await api.get(`${path}/comments/1`)).body).toMatchObject({ range: [19, 25], version: saved.body.version });
  const late = await api.post(`${path}/comments`, { text: "Who?", version: 1, quote: "We" });
  expect(late.body.range).toEqual([8, 10]);
});

test("a backup of an empty workspace moves ids and the feed too", async ({ workspace }) => {
  const before = await workspace.serve();
  await workspace.run(["backup", "b.db"]);
  await before.api.create();
  const { next } = (await before.api.get("/changes")).body;
  await before.stop();
  await workspace.run(["restore", "b.db"]);
  const { api } = await workspace.serve();
  const { id } = await api.create();
  expect(id).toBeGreaterThan(1);
  expect((await api.get(`/changes?cursor=${next}`)).body.items).toMatchObject([{ id }]);
});

test("a file that is not a sound backup is refused, and the workspace stays", async ({ workspace }) => {
  const before = await workspace.serve();
  const { path, item } = await before.api.create();
  await before.stop();
  await workspace.run(["backup", "b.db"]);
  const at = (name) => join(workspace.folder, name);
  const sound = readFileSync(at("b.db"));
  const altered = (name, statement) => {
    writeFileSync(at(name), sound);
    new Sqlite(at(name)).exec(statement).close();
  };
  writeFileSync(at("cut.db"), sound.subarray(0, sound.length / 2));
  writeFileSync(at("notes.md"), "# Not a database, but long enough to be taken for one");
  writeFileSync(at("empty.db"), "");
  altered("newer.db", "insert into migrations values ('9999-future', '')");
  altered("future.db", "update workspace set created_at = '2999-01-01T00:00:00.000Z'");
  for (const [file, cause] of Object.entries({
    "missing.db": /no database at/,
    data: /is a folder/,
    "cut.db": /malformed|damaged/,
    "notes.md": /not a database/,
    "empty.db": /not a Keepboth database/,
    "newer.db": /newer release/,
    "future.db": /clock/,
  })) {
    expect(await workspace.run(["restore", file]), file).toMatchObject(refused(cause));
  }
  expect(readdirSync(workspace.dataDir).filter((name) => !name.startsWith("keepboth."))).toEqual([]);
  await expectUnchanged((await workspace.serve()).api, path, item);
});

test("a command that is run in the wrong place does not pass for a success", async ({ workspace }) => {
  for (const command of [["after-restore"], ["token", "create", "admin@example.com"]]) {
    expect(await workspace.run(command)).toMatchObject(refused(/no workspace in .*DATA_DIR/));
  }
  expect(existsSync(workspace.dataDir)).toBe(false);
  const add = (email) => workspace.run(["user", "add", email], { KEEPBOTH_PASSWORD: "a test password" });
  expect((await add("first@example.com")).stderr).toContain(`Made a new workspace in ${workspace.dataDir}`);
  expect(await add("second@example.com")).toMatchObject(succeeded);
});

test("the database is private to its owner, even in a folder that is not", async ({ workspace }) => {
  mkdirSync(workspace.dataDir, { mode: 0o755 });
  await (await workspace.serve()).api.create();
  const openToOthers = (name) => statSync(join(workspace.dataDir, name)).mode & 0o077;
  expect(["keepboth.db", "keepboth.db-wal"].filter(openToOthers)).toEqual([]);
});

test("a restore under sudo leaves the data to the server's user", async ({ workspace }) => {
  test.skip(process.getuid?.() !== 0, "Only root can make files for another user.");
  await (await workspace.serve()).stop();
  await workspace.run(["backup", "b.db"]);
  chownSync(workspace.dataDir, 4321, 4321);
  expect(await workspace.run(["restore", "b.db"])).toMatchObject(succeeded);
  const ownerOf = (name) => statSync(join(workspace.dataDir, name)).uid;
  expect(readdirSync(workspace.dataDir).map(ownerOf)).toEqual([4321, 4321, 4321]);
});

test("a restore brings back files, tells the feed, and lets no later tag or version match", async ({ workspace }) => {
  const before = await workspace.serve();
  const file = await upload(before.api, "a.txt", "first ".repeat(100_000));
  await workspace.run(["backup", "b.db"]);
  const lost = (await before.api.put("/files/a.txt", "lost", from(file))).body;
  const cursor = (await before.api.get("/changes?cursor=now")).body.next;
  await before.stop();
  await workspace.run(["restore", "b.db"]);

  const { api } = await workspace.serve();
  expect((await api.get("/files/a.txt")).text).toBe("first ".repeat(100_000));
  expect((await api.get(`/changes?cursor=${cursor}`)).body.files).toMatchObject([
    { path: "a.txt", action: "recovered" },
  ]);
  await api.put("/files/a.txt", "after", from(file));
  expect((await api.put("/files/a.txt", "stale", from(lost))).status).toBe(412);
  expect((await api.get(`/file-versions/${lost.version}/a.txt`)).status).toBe(404);
  expect((await api.get("/files/a.txt")).text).toBe("after");
});
