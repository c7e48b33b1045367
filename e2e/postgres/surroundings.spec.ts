import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { startPgBouncer } from "../support/pgbouncer";
import { startTeam } from "../support/team";

const databaseOf = ({ env }) => new URL(env.DATABASE_URL).pathname.slice(1);

async function configure(workspace, settings) {
  for (const [name, value] of Object.entries(settings)) {
    await workspace.query(`alter database ${databaseOf(workspace)} set ${name} = ${value}`);
  }
}

/** The settings that the server's own connection has while it writes, as a trigger sees them. */
async function settingsInForce(workspace, api, names) {
  await workspace.query(`
    create table seen (name text, setting text);
    create function note() returns trigger language plpgsql as
      'begin insert into seen select name, setting from pg_settings; return null; end';
    create trigger note after insert on items execute function note()`);
  await api.create();
  const rows = await workspace.query("select * from seen");
  return names.map((name) => rows.find((row) => row.name === name).setting);
}

test("through a stock PgBouncer it works, with both timeouts in force", async ({ workspace, cluster }) => {
  const bouncer = await startPgBouncer(cluster);
  try {
    const pooled = { DATABASE_URL: bouncer.through(workspace.env.DATABASE_URL) };
    const first = await workspace.serve(pooled);
    const { admin } = await startTeam(first);
    const { path } = await admin.session.create("documents", { body: "aardvark" });
    await first.stop();

    // This server is handed the connections that the first one used.
    const api = await (await workspace.serve(pooled)).api.signIn(admin);
    expect((await api.save(path, 1, { title: "Pooled" })).status).toBe(200);
    expect((await api.save(path, 1, { title: "Stale" })).status).toBe(412);
    expect((await api.get("/search?q=aardvark")).body.items).toMatchObject([{ title: "Pooled" }]);
    const timeouts = ["lock_timeout", "idle_in_transaction_session_timeout"];
    expect(await settingsInForce(workspace, api, timeouts)).toEqual(["5000", "1500"]);
  } finally {
    await bouncer.stop();
  }
});

test("the database's own settings do not matter", async ({ workspace }) => {
  await configure(workspace, {
    DateStyle: "'SQL, DMY'",
    TimeZone: "'Asia/Kathmandu'",
    bytea_output: "escape",
    default_transaction_isolation: "serializable",
    client_encoding: "LATIN1",
    standard_conforming_strings: "off",
    synchronous_commit: "off",
    gin_fuzzy_search_limit: 1,
    search_path: "nowhere",
  });
  const { admin } = await startTeam(await workspace.serve());
  const { session } = admin;
  const body = "aardvark 今天 😀 \\x00 \\ 'quoted'";
  const { path } = await session.create("documents", { body });
  await session.save(path, 1, { title: "Second" });
  expect((await session.get(`${path}/versions/1`)).body.body).toBe(body);
  expect((await session.get("/search?q=aardvark")).body.items).toHaveLength(1);
  await configure(workspace, { search_path: "public" });
  expect(await settingsInForce(workspace, session, ["synchronous_commit"])).toEqual(["on"]);
});

test("a changed search_path still finds the workspace, and one in the URL chooses another", async ({ workspace }) => {
  const { path } = await (await workspace.serve()).api.create();
  await workspace.query("create schema keepboth; create schema elsewhere; create schema second");
  // A schema with the role's name comes first on the usual path.
  expect((await (await workspace.serve()).api.get(path)).status).toBe(200);
  await configure(workspace, { search_path: "elsewhere" });
  expect((await (await workspace.serve()).api.get(path)).status).toBe(200);

  const second = await workspace.serve({ DATABASE_URL: `${workspace.env.DATABASE_URL}?options=-csearch_path=second` });
  expect((await second.api.get(path)).status).toBe(404);
  await expect(workspace.serve()).rejects.toThrow(/workspaces in public and second/);
});

test("/health says so when the database is read-only", async ({ workspace }) => {
  await (await workspace.serve()).stop();
  await configure(workspace, { default_transaction_read_only: "on" });
  const answer = await (await workspace.serve()).api.get("/health");
  expectProblem(answer, 503, "unavailable");
  expect(answer.body.detail).toContain("read-only");
});
