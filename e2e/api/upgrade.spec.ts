import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { root } from "../support/processes";
import { password } from "../support/workspace";

const released = (name) => gunzipSync(readFileSync(join(root, "e2e/formats/1", `${name}.gz`)));

async function expectAnswers(api, people, answers) {
  for (const { as, path, status, body } of answers) {
    const answer = await api.withToken(people[as].token).get(path);
    const found = { status: answer.status, body: answer.body ?? answer.text };
    expect(found, `${path} as ${as}`).toMatchObject(body === undefined ? { status } : { status, body });
  }
}

test("a workspace of format 1 opens whole, without what it leaked", async ({ workspace, database }) => {
  const { people, keyed, answers } = JSON.parse(released(`${database}.json`));
  if (database === "postgres") await workspace.query(released("postgres.sql").toString());
  else {
    mkdirSync(workspace.dataDir);
    writeFileSync(workspace.file, released("sqlite.db"));
  }
  // As if the upgrade came on the day that it was written.
  await workspace.query(`update sessions set "expiresAt" = '2999-01-01T00:00:00.000Z'`);
  await workspace.query("update receipts set expires_at = '2999-01-01T00:00:00.000Z'");
  const { api } = await workspace.serve();

  // Two abilities were added: an admin sees any public page, and an owner may erase a private item.
  answers.find(({ as, path }) => as === "admin" && path === "/articles/2/publication").status = 200;
  for (const { body } of answers) if (body?.can?.share && body.visibility === "private") body.can.delete_forever = true;
  await expectAnswers(api, people, answers);
  const writer = api.with({ cookie: people.writer.cookie });
  expect((await writer.post(keyed.path, keyed.body, { "idempotency-key": keyed.key })).body).toMatchObject(
    keyed.answer,
  );
  expect((await writer.get("/documents/5/versions/3")).body.restored_from).toBe("trash");
  expect([(await writer.create("documents")).id, (await writer.create("articles")).id]).toEqual([7, 6]);

  const [page, again] = await Promise.all([api.get("/p/2"), api.get("/p/2")]);
  expect(page.text).toContain("<p>Four coins.</p>");
  expect(page.text).not.toMatch(/thin|three/);
  expect(again.headers.etag).toBe(page.headers.etag);
  expect((await api.get("/p/3")).status).toBe(404);

  const admin = await api.signIn({ email: people.admin.email, password });
  await admin.patch(`/people/${people.leaver.id}`, { active: true });
  expectProblem(await api.withToken(people.leaver.token).get("/documents"), 401);
});

test("a backup of format 1 is restored with every version", async ({ workspace, database }) => {
  test.skip(database !== "sqlite", "PostgreSQL is restored with its own tools.");
  const { people, answers } = JSON.parse(released("sqlite.json"));
  writeFileSync(join(workspace.folder, "backup.db"), released("sqlite-backup.db"));
  expect(await workspace.run(["restore", "backup.db"])).toMatchObject({ code: 0 });
  const { api } = await workspace.serve();
  await expectAnswers(
    api,
    people,
    answers.filter(({ path }) => /\/versions\/\d/.test(path)),
  );
  expect((await api.get("/p/2")).text).toContain("<p>Four coins.</p>");
});
