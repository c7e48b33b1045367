import { times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { expectAnswers, loadReleased } from "../support/released";
import { share, startTeam } from "../support/team";
import { upload } from "../support/uploads";
import { Workspace } from "../support/workspace";

const onSqlite = { DATABASE_URL: "" };
const tablesIn = (workspace) => workspace.query("select tablename from pg_tables where schemaname = 'public'");

test("a workspace moves whole, and answers the same afterwards", async ({ workspace }) => {
  const before = await workspace.serve(onSqlite);
  const { admin, invite } = await startTeam(before);
  const editor = await invite("Editor");
  const { token } = await editor.newToken();
  const { session } = admin;
  const { path } = await session.create("articles", {
    body: "今天下雨 😀\r\n\\x00 'quoted' ".repeat(50),
    visibility: "private",
  });
  for (let version = 1; version < 40; version++) await session.save(path, version, { title: `Aardvark ${version}` });
  await share(session, path, { people: [{ id: editor.id, access: "view" }] });
  await session.put(`${path}/publication`, { version: 40 });
  for (const title of ["One", "Two", "Three"]) {
    await session.post("/batch", { operations: times(500, () => ({ op: "create", collection: "documents", title })) });
  }
  await session.delete("/documents/1499", ifMatch(1));
  await session.delete("/documents/1500", ifMatch(1));
  await session.delete("/documents/1500/forever", ifMatch(2));

  const round = (body, modified) => ({ base_version: 1, body, file: { name: "/One.md", modified } });
  await session.post("/documents/1/import", round("A line", Date.now()));

  const paths = [path, `${path}/versions`, `${path}/versions/37`, `${path}/sharing`, "/p/1", "/documents", "/session"];
  paths.push("/documents?trashed=true", "/documents/1500", "/changes?cursor=1500", "/search?q=aardvark", "/people");
  const file = await upload(session, "large.txt", "\0\\x00 é".repeat(1_500_000), `?item=${path}`);
  await session.post(`${path}/comments`, { text: "@Editor \\x00 😀", version: 1, range: [0, 4] });
  await session.post(`${path}/suggestions`, { base_version: 1, edits: [{ op: "append", text: "More" }] });
  paths.push(`${path}/comments`, `${path}/suggestions/1`, "/inbox");
  paths.push("/files/large.txt", `/file-versions/${file.version}/a.txt`);
  async function answers({ api }) {
    const callers = [api.with({ cookie: admin.cookie }), api.withToken(token)];
    const resend = await callers[0].post("/articles", { title: "Once" }, { "idempotency-key": "once" });
    const reads = await Promise.all(callers.flatMap((caller) => paths.map((path) => caller.get(path))));
    return [resend, ...reads].map(({ status, text }) => [status, text]);
  }
  const expected = await answers(before);

  expect((await workspace.run(["move-to-postgres"])).stderr).toMatch(/a server .* has it open/);
  expect(await tablesIn(workspace)).toEqual([]);
  await before.stop();
  expect(await workspace.run(["move-to-postgres"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Verifying items: 1502 of 1502"),
  });

  const after = await workspace.serve();
  expect(await answers(after)).toEqual(expected);
  expect((await (await after.api.signIn(editor)).create()).id).toBe(1501);
  await after.api.with({ cookie: admin.cookie }).post("/documents/1/import", round("", Date.now()));
  expect((await after.api.withToken(token).get("/documents/1")).body).toMatchObject({ version: 3, body: "" });

  await expect(workspace.serve(onSqlite)).rejects.toThrow(/moved to PostgreSQL.*after-restore/);
  expect((await workspace.run(["after-restore"], onSqlite)).code).toBe(0);
  expect((await (await workspace.serve(onSqlite)).api.withToken(token).get(path)).status).toBe(200);
});

test("a target that is not empty is refused, untouched", async ({ workspace }) => {
  await (await workspace.serve(onSqlite)).stop();
  await workspace.query("create table theirs (id integer)");
  expect(await workspace.run(["move-to-postgres"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not empty"),
  });
  expect(await tablesIn(workspace)).toEqual([{ tablename: "theirs" }]);
});

test("after-restore leaves an empty database empty", async ({ workspace }) => {
  expect(await workspace.run(["after-restore"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no workspace at DATABASE_URL"),
  });
  expect(await tablesIn(workspace)).toEqual([]);
});

test("a workspace of format 1 is upgraded and moved in one go, and counts on", async ({ workspace }) => {
  const source = new Workspace();
  const { people, answers, nextIds } = await loadReleased(source, "1-restored");
  const moved = await source.run(["move-to-postgres", workspace.env.DATABASE_URL]).finally(() => source.destroy());
  expect(moved).toMatchObject({ code: 0, stderr: expect.stringContaining("The database is upgraded.") });
  const { api } = await workspace.serve();
  // The search index is built anew, with cursors of its own.
  const compared = answers.filter(({ as, path }) => as === "writer" && !/^\/search|\/versions\/\d/.test(path));
  await expectAnswers(api, { people, answers: compared });
  const writer = api.withToken(people.writer.token);
  expect([(await writer.create("documents")).id, (await writer.create("articles")).id]).toEqual(nextIds);
});
