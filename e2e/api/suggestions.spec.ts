import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { startTeam } from "../support/team";
import { closeTypists, setLive, Typist } from "../support/typist";

const plan = "# Plan\n\nShip on Friday.\n\nLunch is at noon.\n";
const monday = plan.replace("Friday", "Monday");

test.afterEach(closeTypists);

/** An item with one open suggestion, at `address`. */
async function suggested(api, fields = { body: monday }) {
  const made = await api.create("documents", { body: plan });
  const { status, body } = await api.post(`${made.path}/suggestions`, { base_version: 1, ...fields });
  expect(status).toBe(201);
  const address = `${made.path}/suggestions/${body.id}`;
  return { ...made, address, stateNow: async () => (await api.get(address)).body.state };
}

test("a viewer's suggestion changes nothing until it is accepted, is merged from its base, and credits both", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const vic = await invite("Vic", "viewer");
  const agent = server.api.withToken((await vic.newToken({ name: "Agent", suggest_only: true })).token);
  const { path, item } = await admin.session.create("articles", { body: plan });
  const edits = [{ op: "replace", old: "Friday", new: "Monday" }];
  await agent.post(`${path}/suggestions`, { base_version: 1, title: "Launch", edits, message: "Not on a Friday" });
  await expectUnchanged(admin.session, path, item);
  expect((await admin.session.get("/suggestions")).body.items).toMatchObject([
    { id: 1, title: "Launch", item: { title: "Hello", path: "Hello.md" }, can: { decide: true, withdraw: false } },
  ]);

  await admin.session.save(path, 1, { body: plan.replace("noon", "one") });
  const accepted = await admin.session.post(`${path}/suggestions/1/accept`);
  expect(accepted.body).toMatchObject({ version: 3, title: "Launch", body: monday.replace("noon", "one") });
  expect((await agent.get(`${path}/versions/3`)).body).toMatchObject({
    updated_by: "Admin",
    message: "Not on a Friday",
    suggestion: { id: 1, created_by: "Vic", token_name: "Agent" },
  });
  expect((await agent.get(`${path}/suggestions/1`)).body).toMatchObject({
    body: monday,
    state: "accepted",
    decided_by: "Admin",
    accepted_version: 3,
  });
  expect((await agent.get("/suggestions")).body.items).toEqual([]);
});

test("an overlap gets the merge's refusal, and the reviewer's text is saved only over the version shown", async ({
  api,
}) => {
  const { path, address, stateNow } = await suggested(api);
  const { body: current } = await api.save(path, 1, { body: plan.replace("Friday", "Sunday") });
  const overlap = await api.post(`${address}/accept`);
  expectProblem(overlap, 409, "conflict");
  expect(overlap.body).toMatchObject({ current_version: 2, conflicts: [{ field: "body" }] });
  expectProblem(await api.post(`${address}/accept`, { body: monday }), 400);
  expectProblem(await api.post(`${address}/accept`, { version: 2, text: monday }), 400);
  expectProblem(await api.post(`${address}/accept`, { version: 1, body: monday }), 409, "conflict");
  await expectUnchanged(api, path, current);
  expect(await stateNow()).toBe("open");

  const settled = plan.replace("Friday", "Sunday or Monday");
  expect((await api.post(`${address}/accept`, { version: 2, body: settled, partly: true })).body.body).toBe(settled);
  expect((await api.get(address)).body).toMatchObject({ state: "accepted", partly: true, body: monday });
});

test("accepting from a version that is no longer current is refused, though it would merge", async ({ api }) => {
  const { path, address, stateNow } = await suggested(api);
  const { body: current } = await api.save(path, 1, { title: "Later" });
  expectProblem(await api.post(`${address}/accept`, { version: 1 }), 409, "conflict");
  expectProblem(await api.post(`${address}/accept`, {}, ifMatch(1)), 412);
  await expectUnchanged(api, path, current);
  expect(await stateNow()).toBe("open");
  expect((await api.post(`${address}/accept`, { version: 2 })).body).toMatchObject({ title: "Later", body: monday });
});

test("a suggestion is decided once, however many click, on any server", async ({ api, shared }) => {
  const apis = [api, shared.secondServer.api];
  const clicks = [["accept"], ["accept", { version: 1, body: `${plan}More.\n` }], ["reject"], ["withdraw"]];
  for (const first of clicks.keys()) {
    const { path, address, stateNow } = await suggested(api, { edits: [{ op: "append", text: "More.\n" }] });
    const click = (n, [verb, body] = clicks[(first + n) % 4]) => apis[n % 2].post(`${address}/${verb}`, body);
    const answers = await Promise.all(times(12, (n) => click(n)));
    expect(countStatuses(answers)).toEqual({ 200: 1, 409: 11 });
    expect(answers.filter(({ body }) => body.type === "/problems/already-decided")).toHaveLength(11);
    const expected =
      (await stateNow()) === "accepted" ? { version: 2, body: `${plan}More.\n` } : { version: 1, body: plan };
    expect((await api.get(path)).body).toMatchObject(expected);
  }
});

test("suggestions that are accepted at once all land, beside saves", async ({ api, client }) => {
  const lines = times(8, (n) => `Paragraph ${n} is plain.`);
  const { id, path } = await api.create("documents", { body: lines.join("\n\n") });
  const suggestions = client.documents.suggestions(id);
  for (const old of lines)
    await suggestions.add({ base_version: 1, edits: [{ op: "replace", old, new: `${old} Yes.` }] });
  await Promise.all([
    ...times(8, (n) => suggestions.accept(n + 1)),
    ...times(4, (n) => client.documents.update(id, () => ({ title: `Title ${n}` }))),
  ]);
  expect((await api.get(path)).body).toMatchObject({
    version: 13,
    body: lines.map((line) => `${line} Yes.`).join("\n\n"),
  });
  await expect(suggestions.reject(1)).rejects.toMatchObject({ name: "AlreadyDecidedError", suggestion: { id: 1 } });
});

test("a resent suggestion or acceptance gets its first answer", async ({ api }) => {
  const { path } = await api.create("documents", { body: plan });
  for (const [call, body] of [
    ["suggestions", { base_version: 1, body: monday }],
    ["suggestions/1/accept", {}],
  ]) {
    const send = () => api.post(`${path}/${call}`, body, { "idempotency-key": path + call });
    const answers = [...(await Promise.all(times(4, send))), await send()];
    expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
  }
  expect((await api.get(`${path}/suggestions`)).body.items).toMatchObject([{ accepted_version: 2 }]);
});

test("accepting never writes over live typing", async ({ api }) => {
  const { path, address, stateNow } = await suggested(api);
  await setLive(api, path);
  const typist = await Typist.join(api.url, path);
  await typist.type("!!", { after: "Fri" }).isStored();
  expect((await api.post(`${address}/accept`)).body).toMatchObject({ status: 409, conflicts: [{ field: "body" }] });
  expect(await stateNow()).toBe("open");
  expect((await api.get(path)).body.body).toBe(plan.replace("Friday", "Fri!!day"));
});

test("a suggestion that is unclear or changes nothing is refused", async ({ api }) => {
  const { path } = await api.create("documents", { body: plan });
  const append = [{ op: "append", text: "More" }];
  for (const [fields, status, cause] of [
    [{ base_version: undefined, body: monday }, 400, "base_version is required"],
    [{ base_version: 2, body: monday }, 400, "which is at 1"],
    [{ body: plan }, 400, "must make a change"],
    [{ title: "New", content: monday }, 400, "content is not a field"],
    [{ body: monday, edits: append }, 400, "one or the other"],
    [{ edits: [{ op: "replace", old: "Tuesday", new: "" }] }, 409, "occurs 0 times"],
    [{ edits: [{ ...append[0], section: "none" }] }, 404, "has no section"],
    [{ body: "a".repeat(5 * 1024 * 1024 + 1) }, 413, "5 MiB"],
  ]) {
    const refused = await api.post(`${path}/suggestions`, { base_version: 1, ...fields });
    expectProblem(refused, status);
    expect(refused.body.detail).toContain(cause);
  }
  expect((await api.get(`${path}/suggestions`)).body.items).toEqual([]);
});

test("an item takes 500 open suggestions, and another once one is decided", async ({ api, client }) => {
  const { id, path } = await api.create();
  const suggestions = client.documents.suggestions(id);
  const add = (n) => api.post(`${path}/suggestions`, { base_version: 1, body: `Text ${n}` });
  for (let round = 0; round < 10; round++)
    await Promise.all(times(50, (n) => suggestions.add({ base_version: 1, body: `${n}` })));
  expectProblem(await add(501), 409, "conflict");
  await suggestions.reject(7, { message: "No" });
  expect((await add(501)).body.id).toBe(501);
  expect((await suggestions.list({ state: "rejected" }).page()).items).toMatchObject([
    { id: 7, decision_message: "No" },
  ]);
});
