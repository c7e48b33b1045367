import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";

function expectUnavailable(answer) {
  expectProblem(answer, 503, "unavailable");
  expect(Number(answer.headers["retry-after"])).toBeGreaterThan(0);
}

async function expectRecovered(api, path) {
  expect((await api.save(path, 1, { body: "later" }, { "idempotency-key": "same" })).body.version).toBe(2);
  expect((await api.get("/changes")).body.items.map(({ version }) => version)).toEqual([1, 2]);
  expect((await api.get("/health")).status).toBe(200);
}

/** Takes the write lock from outside, and returns a way to let go. */
async function holdLock({ env, file }) {
  if (!env.DATABASE_URL) {
    const holder = new Sqlite(file).exec("begin immediate");
    return () => holder.close();
  }
  const holder = new pg.Client(env.DATABASE_URL);
  await holder.connect();
  await holder.query("begin; lock table revisions in exclusive mode");
  return () => holder.end();
}

test("a database that is locked too long gives 503, still reads, and recovers", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const { path, item } = await api.create();
  const letGo = await holdLock(workspace);
  const refused = api.save(path, 1, { body: "later" }, { "idempotency-key": "same" });
  await expectUnchanged(api, path, item);
  expectUnavailable(await refused);
  await letGo();
  await expectUnchanged(api, path, item);
  await expectRecovered(api, path);
});

test("a store that cannot take writes gives 503, keeps no half, and recovers", async ({ workspace, cluster }) => {
  const { api, child } = await workspace.serve();
  const { path, item } = await api.create();
  // For SQLite, no file of the server may grow, as on a full disk. PostgreSQL is stopped.
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
  await (cluster ? cluster.stop("immediate") : limitFiles(statSync(`${workspace.file}-wal`).size));

  const body = "too much ".repeat(100_000);
  const operations = times(5, () => ({ op: "create", collection: "articles", title: "More", body }));
  expectUnavailable(await api.save(path, 1, { body }, { "idempotency-key": "same" }));
  expectUnavailable(await api.post("/batch", { operations }));
  expectUnavailable(await api.get("/health"));
  if (!cluster) await expectUnchanged(api, path, item);

  await (cluster ? cluster.start() : limitFiles("unlimited"));
  await expect.poll(async () => (await api.get("/health")).status).toBe(200);
  await expectUnchanged(api, path, item);
  await expectRecovered(api, path);
});

test("a stream that cannot follow the changes ends, and the log says why", async ({ workspace, cluster }) => {
  const { api, printed } = await workspace.serve();
  const stream = await api.stream("/changes");
  await (cluster ? cluster.stop() : workspace.query("alter table changes rename to gone"));
  await stream.ended;
  await printed(/could not follow the changes/);
  await cluster?.start();
});

test("an open stream catches up after its server loses the database", async ({ workspace }) => {
  const [listening, writing] = [await workspace.serve(), await workspace.serve()];
  const stream = await listening.api.stream("/changes");
  const { id } = await writing.api.create();
  await expect.poll(() => stream.events.length).toBe(1);
  listening.child.kill("SIGSTOP");
  if (workspace.env.DATABASE_URL) {
    await workspace.query("select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'keepboth'");
  }
  await writing.client.documents.update(id, () => ({ body: "missed" }));
  listening.child.kill("SIGCONT");
  await expect.poll(() => stream.events.map(({ data }) => data.version)).toEqual([1, 2]);
  stream.close();
});
