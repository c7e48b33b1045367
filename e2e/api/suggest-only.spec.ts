import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { Folder } from "../support/syncing";
import { startTeam } from "../support/team";
import { closeTypists, rawSocket, setLive } from "../support/typist";

test.afterEach(closeTypists);

test("an admin's suggest-only token from the command line suggests, and writes by no side door", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { admin } = await startTeam(server);
  const create = (...flags) => workspace.run(["token", "create", admin.email, "--suggest-only", ...flags]);
  expect((await create("--read-only")).code).toBe(1);
  const token = (await create()).stdout.trim();
  const agent = server.api.withToken(token);
  expect((await admin.session.get("/tokens")).body.items).toMatchObject([{ suggest_only: true, read_only: false }]);
  expect((await agent.get("/session")).body.token).toEqual({ name: "Command line", scope: "suggest" });

  const { id, path } = await admin.session.create("documents", { body: "One" });
  const keyed = [path, { body: "Two" }, { ...ifMatch(1), "idempotency-key": "holder" }] as const;
  const saved = await admin.session.patch(...keyed);
  expect(saved.status).toBe(200);
  await setLive(admin.session, path);
  const item = (await admin.session.get(path)).body;
  const suggestion = [
    `${path}/suggestions`,
    { base_version: 2, body: "Three" },
    { "idempotency-key": "agent" },
  ] as const;
  for (const _ of ["once", "again"]) expect((await agent.post(...suggestion)).body).toMatchObject({ id: 1 });
  const { next } = (await admin.session.get("/changes?cursor=now")).body;

  expectProblem(await agent.patch(...keyed), 403);
  expectProblem(await agent.post(`${path}/suggestions/1/accept`, {}), 403);
  const operations = [{ op: "update", collection: "documents", id, version: 2, body: "No" }];
  expectProblem(await agent.post("/batch", { operations }), 403);
  expectProblem(await agent.put("/files/a.txt", "No", { "if-none-match": "*" }), 403);
  new Folder(`${workspace.folder}/notes`).write({ "new.md": "No", "a.png": "No" });
  expect((await workspace.run(["import", "notes", "--url", server.url], { KEEPBOTH_TOKEN: token })).code).toBe(1);

  const socket = await rawSocket(server.url, path, { authorization: `Bearer ${token}` });
  const welcome = await socket.hello();
  expect(welcome.can_edit).toBe(false);
  socket.send({ type: "edit", base: welcome.step, count: 1, changes: { body: [3, [0, "No"]] } });
  await socket.ended;
  expect(JSON.stringify(socket.heard)).toContain("not edit it");

  await expectUnchanged(admin.session, path, item);
  expect((await admin.session.get(`/changes?cursor=${next}`)).body).toEqual({ items: [], next });
});
