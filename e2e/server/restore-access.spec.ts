import { truncateSync } from "node:fs";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { secretOf, share, startTeam } from "../support/team";

/** Takes a backup, and then takes access away in every way. Returns a way to ask a server which of it works. */
async function revokeAfterBackup(workspace) {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const { session } = admin;
  const [leaver, demoted, reader] = [await invite("Leaver"), await invite("Demoted"), await invite("Reader")];
  const [stolen, kept, ofLeaver, ofDemoted] = await Promise.all(
    [admin, reader, leaver, demoted].map((person) => person.newToken()),
  );
  const agent = await admin.newToken({ suggest_only: true });
  const [hidden, unshared] = [await session.create(), await session.create("documents", { visibility: "private" })];
  await share(session, unshared.path, { people: [{ id: reader.id, access: "edit" }] });
  const { path } = await session.create("articles");
  const { etag } = (await session.put(`${path}/publication`, { version: 1 })).body;
  await workspace.run(["backup", "b.db"]);

  for (const { id } of [stolen, agent]) await session.delete(`/tokens/${id}`);
  await session.patch(`/people/${leaver.id}`, { active: false });
  await session.patch(`/people/${demoted.id}`, { role: "viewer" });
  await share(session, hidden.path, { visibility: "private" });
  await share(session, unshared.path, { people: [] });
  await session.delete(`${path}/publication`, { "if-match": etag });
  const trashed = await session.create();
  await session.delete(trashed.path, ifMatch(1));
  const reset = (await session.post("/links", { purpose: "password-reset", email: admin.email })).body;
  await server.api.post("/links/redeem", { secret: secretOf(reset), password: "a password that nobody stole" });
  await server.stop();

  return async () => {
    const { api, stop } = await workspace.serve();
    const answers = {
      keptToken: await api.withToken(kept.token).get(path),
      stolenToken: await api.withToken(stolen.token).get(path),
      agentToken: await api.withToken(agent.token).get(path),
      agentWrites: await api.withToken(agent.token).post("/documents", { title: "Mine" }),
      leaver: await api.withToken(ofLeaver.token).get(path),
      demoted: await api.withToken(ofDemoted.token).post("/documents", { title: "Mine" }),
      hidden: await api.withToken(kept.token).get(hidden.path),
      unshared: await api.withToken(kept.token).get(unshared.path),
      page: await api.get("/p/1"),
      oldPassword: await api.post("/session", { email: admin.email, password: admin.password }),
    };
    const listed = (await api.withToken(kept.token).get("/tree")).body.items.map(({ path }) => path);
    expect(listed.includes(hidden.item.path)).toBe(answers.hidden.status === 200);
    await stop();
    return Object.keys(answers).filter((name) => answers[name].status < 300);
  };
}

test("a restore brings back no access that was taken away since, unless it is told to", async ({ workspace }) => {
  const whatWorks = await revokeAfterBackup(workspace);
  for (const _ of ["once", "again"]) {
    expect((await workspace.run(["restore", "b.db"])).stdout).toMatch(/3 account\(s\).* 2 item\(s\) and 1 public page/);
    expect(await whatWorks()).toEqual(["keptToken"]);
  }
  expect((await workspace.run(["restore", "--access-from-backup", "b.db"])).stdout).toContain("repeat any revocation");
  expect(await whatWorks()).toHaveLength(9);
});

test("a restore tells whoever was away of an item that they lost after the backup", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const { token } = await (await invite("Reader")).newToken();
  const { path, id } = await admin.session.create();
  await workspace.run(["backup", "b.db"]);
  await admin.session.save(path, 1, {});
  const { next } = (await server.api.withToken(token).get("/changes")).body;
  await share(admin.session, path, { visibility: "private" });
  await server.stop();
  await workspace.run(["restore", "b.db"]);
  const { items } = (await (await workspace.serve()).api.withToken(token).get(`/changes?cursor=${next}`)).body;
  expect(items).toMatchObject([{ id, deleted: true, access: "lost" }]);
});

test("a restore says so when the replaced database cannot tell what was revoked", async ({ workspace }) => {
  await (await workspace.serve()).stop();
  await workspace.run(["backup", "b.db"]);
  truncateSync(workspace.file, 5000);
  expect(await workspace.run(["restore", "b.db"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("repeat any revocation"),
  });
});
