import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { countStatuses, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { expectNoReuse, handOut } from "../support/restoring";

test("a database from a newer release is refused", async ({ workspace }) => {
  await (await workspace.serve()).stop();
  await workspace.query("insert into migrations values ('9999-future', '')");
  expect(await workspace.run(["serve"])).toMatchObject({ code: 1, stderr: expect.stringContaining("newer release") });
});

test("sessions, keys, presence, search and rate limits hold across servers", async ({ workspace }) => {
  const admin = await workspace.addUser("Admin", "admin");
  const servers = await Promise.all(times(2, () => workspace.serve({ SIGN_IN_LIMIT: "4" })));
  const { headers } = await servers[0].api.post("/session", admin);
  const [one, two] = servers.map(({ api }) => api.with({ cookie: headers["set-cookie"][0].split(";")[0] }));

  const create = (api) => api.post("/documents", { title: "Aardvark" }, { "idempotency-key": "once" });
  const ids = (await Promise.all([one, two, one, two].map(create))).map(({ body }) => body.id);
  const [id] = ids;
  expect(ids).toEqual([id, id, id, id]);
  expect((await two.get("/search?q=aardv")).body.items).toMatchObject([{ id }]);
  await one.put(`/documents/${id}/presence/tab`, { unsaved: true });
  expect((await two.get(`/documents/${id}/presence`)).body.items).toMatchObject([{ name: "Admin", unsaved: true }]);

  const guesses = times(6, (index) => servers[index % 2].api.post("/session", { ...admin, password: "wrong" }));
  expect(countStatuses(await Promise.all(guesses))).toEqual({ 401: 4, 429: 2 });
});

test("pg_dump, pg_restore and after-restore reuse no number", async ({ workspace, cluster }) => {
  const before = await workspace.serve();
  await before.api.create("articles");
  const dump = join(workspace.folder, "keepboth.dump");
  execFileSync(join(cluster.binaries, "pg_dump"), ["--format=custom", `--file=${dump}`, workspace.env.DATABASE_URL]);
  const lost = await handOut(before.api, "lost");
  await before.stop();

  const restored = { DATABASE_URL: await cluster.createDatabase() };
  execFileSync(join(cluster.binaries, "pg_restore"), [
    "--single-transaction",
    `--dbname=${restored.DATABASE_URL}`,
    dump,
  ]);
  expect(await workspace.run(["after-restore"], restored)).toMatchObject({ code: 0, stderr: "" });
  await expectNoReuse((await workspace.serve(restored)).api, lost);
});
