import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { cookieOf, ifMatch } from "../support/http";
import { secretOf, share, startTeam } from "../support/team";

async function teamWithLeaver(workspace) {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const [leaver, heir] = [await invite("Leaver"), await invite("Heir")];
  const setActive = (active) => admin.session.patch(`/people/${leaver.id}`, { active });
  return { server, admin, leaver, heir, invite, setActive };
}

test("a leaver's items are handed over on the record, and their personal ones only when asked", async ({
  workspace,
}) => {
  const { admin, leaver, heir, invite, setActive } = await teamWithLeaver(workspace);
  const reader = await invite("Reader", "viewer");
  const open = await leaver.session.create();
  const shared = await leaver.session.create("articles", { visibility: "private" });
  const personal = await leaver.session.create("documents", { visibility: "private" });
  const seen = await share(leaver.session, shared.path, {
    people: [reader, heir].map(({ id }) => ({ id, access: "view" })),
  });
  const handOver = (request) => admin.session.post(`/people/${leaver.id}/handover`, request);

  expect((await admin.session.get(`/people/${leaver.id}/holdings`)).body).toEqual({ team: 1, shared: 1, personal: 1 });
  expectProblem(await handOver({ to: heir.id }), 409);
  await setActive(false);
  for (const { id } of [reader, leaver]) expectProblem(await handOver({ to: id }), 400);
  expect((await heir.session.get(`${shared.path}/sharing`)).body).toMatchObject({
    etag: seen.etag,
    can: { share: false },
  });

  const cursor = (await heir.session.get("/changes?cursor=now")).body.next;
  const record = (await handOver({ to: heir.id })).body;
  expect(record).toMatchObject({ from: "Leaver", to: "Heir", by: "Admin", items: 2 });
  expect((await admin.session.get("/handovers")).body.items).toEqual([record]);
  expect((await heir.session.get(`/changes?cursor=${cursor}`)).body.items).toMatchObject([
    { collection: "documents", id: open.id, version: 1, deleted: false },
    { collection: "articles", id: shared.id, version: 1, deleted: false },
  ]);
  const sharing = (await heir.session.get(`${shared.path}/sharing`)).body;
  expect(sharing).toMatchObject({
    owner: { name: "Heir" },
    people: [{ name: "Leaver" }, { name: "Reader" }],
    handovers: [{ ...record, items: 1 }],
    can: { share: true, delete_forever: true },
  });
  expect(sharing.etag).not.toBe(seen.etag);
  expectProblem(await admin.session.get(shared.path), 404);
  expectProblem(await heir.session.get(personal.path), 404);

  expect((await handOver({ to: heir.id, personal: true })).body.items).toBe(1);
  expect((await heir.session.get(personal.path)).body).toEqual(personal.item);
});

test("an admin who makes a leaver's item private becomes its owner", async ({ workspace }) => {
  const { admin, leaver, heir, setActive } = await teamWithLeaver(workspace);
  const { path } = await leaver.session.create();
  await setActive(false);
  expect(await share(admin.session, path, { visibility: "private" })).toMatchObject({
    owner: { id: admin.id },
    handovers: [{ from: "Leaver", to: "Admin", by: "Admin" }],
    can: { share: true },
  });
  expectProblem(await heir.session.get(path), 404);
  await share(admin.session, path, { visibility: "team" });
  expect((await heir.session.get(path)).status).toBe(200);
});

test("an editor erases their own private item, but not one that the team can see", async ({ workspace }) => {
  const { leaver: owner } = await teamWithLeaver(workspace);
  for (const [visibility, status, versions] of [
    ["team", 403, 200],
    ["private", 200, 404],
  ]) {
    const { path } = await owner.session.create("documents", { visibility });
    await owner.session.delete(path, ifMatch(1));
    expect((await owner.session.delete(`${path}/forever`, ifMatch(2))).status).toBe(status);
    expect((await owner.session.get(`${path}/versions`)).status).toBe(versions);
  }
});

test("reactivating revives no token, and a new password ends an unused reset link", async ({ workspace }) => {
  const { server, admin, leaver, heir, setActive } = await teamWithLeaver(workspace);
  const program = server.api.withToken((await leaver.newToken()).token);
  await setActive(false);
  await setActive(true);
  expectProblem(await program.get("/documents"), 401);

  const link = (await admin.session.post("/links", { purpose: "password-reset", email: heir.email })).body;
  await heir.session.put("/session/password", { current_password: heir.password, new_password: "another password" });
  expectProblem(await server.api.post("/links/redeem", { secret: secretOf(link), password: "a third password" }), 404);
  await server.api.signIn({ email: heir.email, password: "another password" });
});

test("people correct their own name, and admins anyone's", async ({ workspace }) => {
  const { admin, leaver, heir } = await teamWithLeaver(workspace);
  expect((await heir.session.patch(`/people/${heir.id}`, { name: "Heir Two" })).body.name).toBe("Heir Two");
  expectProblem(await heir.session.patch(`/people/${heir.id}`, { name: "Boss", role: "admin" }), 403);
  expectProblem(await heir.session.patch(`/people/${leaver.id}`, { name: "Gone" }), 403);
  await admin.session.patch(`/people/${leaver.id}`, { name: "Stayer" });
  expect((await heir.session.get("/people")).body.items).toMatchObject([
    { name: "Admin" },
    { name: "Heir Two", role: "editor" },
    { name: "Stayer" },
  ]);
});

test("each workspace has a cookie of its own, and one of the plain name ends at the next sign-in", async ({
  workspace,
  newWorkspace,
}) => {
  const { server, admin, heir } = await teamWithLeaver(workspace);
  const other = await newWorkspace();
  const elsewhere = await startTeam(await other.serve()).finally(() => other.destroy());
  expect(elsewhere.admin.cookie.split("=")[0]).not.toBe(admin.cookie.split("=")[0]);

  const plain = server.api.with({ cookie: admin.cookie.replace(/^[^.]+/, "keepboth") });
  expect((await plain.get("/session")).body.user.id).toBe(admin.id);
  const signedIn = await plain.post("/session", { email: heir.email, password: heir.password });
  expect((await server.api.get("/session", { cookie: cookieOf(signedIn) })).body.user.id).toBe(heir.id);
  expectProblem(await plain.get("/documents"), 401);
});
