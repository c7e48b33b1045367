import { countStatuses, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { startTeam } from "../support/team";

const body = "Ship 😀 on Friday.\r\n\r\nTest on Friday.\r\n";
const listOf = async (api, path) => (await api.get(`${path}/comments`)).body.items;
const tagged = ({ etag }) => ({ "if-match": etag });

test("a thread is begun, answered, resolved and reopened, in the feed and apart from the item", async ({
  api,
  client,
}) => {
  const { path, id, item } = await api.create("articles", { body });
  await api.put(`${path}/publication`, { version: 1 });
  const { next } = (await api.get("/changes?cursor=now")).body;
  const comments = client.articles.comments(id);
  const text = "<b>Why</b> **Friday**? \\x00 '); --";

  const first = await api.post(`${path}/comments`, { text, version: 1, range: [11, 17] });
  expect(first).toMatchObject({ status: 201, body: { id: 1, text, quote: "Friday", range: [11, 17], reply_to: null } });
  const whole = await comments.add({ text: "Looks good" });
  expect(whole).toMatchObject({ quote: null, range: null, version: 1 });
  const reply = await comments.add({ text: "Why not?", reply_to: 1 });
  expect(await comments.resolve(reply.id)).toMatchObject({ id: 1, resolved_at: expect.any(String) });
  await comments.resolve(1);
  expect(await comments.add({ text: "One more thing", reply_to: reply.id })).toMatchObject({ reply_to: 1 });
  expect((await comments.get(1)).resolved_at).toBeNull();
  await comments.resolve(whole.id);
  expect((await comments.reopen(whole.id)).resolved_at).toBeNull();

  const paged = [];
  for await (const comment of comments.list({ limit: 3 })) paged.push(comment.id);
  expect(paged).toEqual([1, 2, 3, 4]);
  const changes = (await api.get(`/changes?cursor=${next}`)).body.items;
  expect(changes.map(({ action, comment, version }) => `${action} ${comment} v${version}`)).toEqual([
    "commented 1 v1",
    "commented 2 v1",
    "commented 3 v1",
    "thread-resolved 1 v1",
    "thread-reopened 1 v1",
    "commented 4 v1",
    "thread-resolved 2 v1",
    "thread-reopened 2 v1",
  ]);
  await expectUnchanged(api, path, item);
  for (const page of [`/p/${id}`, `${path}/export`]) expect((await api.get(page)).text).not.toContain("Looks good");
});

test("a passage is named by a range or by words that are there once, and never guessed", async ({ api }) => {
  const { path } = await api.create("documents", { body });
  const post = (fields) => api.post(`${path}/comments`, { text: "Why?", ...fields });
  const refusals = [
    [{ range: [0, 4] }, "version is required"],
    [{ version: 2, range: [0, 4] }, "which is at 1"],
    [{ version: 1, range: [4, 4] }, "from < to"],
    [{ version: 1, range: [-1, 4] }, "from < to"],
    [{ version: 1, range: [0, 99] }, "from < to"],
    [{ version: 1, range: [0, 6] }, "splits a character"],
    [{ version: 1, range: [0] }, "[from, to]"],
    [{ version: 1, range: [10, 16], quote: "Friday" }, "does not hold"],
    [{ quote: "Friday" }, "occurs 2 times"],
    [{ quote: "Monday" }, "occurs 0 times"],
    [{ quote: "Ship", reply_to: 1 }, "cannot go with reply_to"],
    [{ reply_to: 1 }, "must be the id of a comment"],
    [{ suggestion: 1 }, "must be the id of a suggestion"],
    [{ reviewers: ["nobody"] }, "active person"],
    [{ text: " \n" }, "blank"],
    [{ text: "\0" }, "NUL"],
    [{ text: "a".repeat(10_001) }, "at most 10000"],
  ];
  for (const [fields, cause] of refusals) {
    const refused = await post(fields);
    expectProblem(refused, 400);
    expect(refused.body.detail).toContain(cause);
  }
  expect(await listOf(api, path)).toEqual([]);
  expect((await post({ quote: "Friday.\n\nTest" })).body).toMatchObject({ range: [11, 26], quote: body.slice(11, 26) });

  const long = await api.create("documents", { body: `a${"😀".repeat(4000)}` });
  const cut = await api.post(`${long.path}/comments`, { text: "😀".repeat(10_000), version: 1, range: [0, 8001] });
  expect(cut.body).toMatchObject({ range: [0, 8001], quote: `a${"😀".repeat(2499)}…` });
});

test("a comment's text is guarded, and one of many edits from it wins", async ({ api, shared }) => {
  const { path } = await api.create();
  const send = () => api.post(`${path}/comments`, { text: "First" }, { "idempotency-key": path });
  const [{ body: first }] = await Promise.all(times(5, send));
  const address = `${path}/comments/${first.id}`;
  expectProblem(await api.patch(address, { text: "Blind" }), 428);
  expectProblem(await api.delete(address), 428);

  const apis = [api, shared.secondServer.api];
  const answers = await Promise.all(times(10, (n) => apis[n % 2].patch(address, { text: `Edit ${n}` }, tagged(first))));
  expect(countStatuses(answers)).toEqual({ 200: 1, 412: 9 });
  const { text } = answers.find(({ status }) => status === 200).body;
  const refused = await api.delete(address, tagged(first));
  expectProblem(refused, 412);
  expect(refused.body.current.text).toBe(text);
  expect(await listOf(api, path)).toMatchObject([{ text, edited_at: expect.any(String) }]);
});

test("deleting a comment keeps its replies, and its id is not used again", async ({ api, client }) => {
  const { path, id } = await api.create();
  const comments = client.documents.comments(id);
  const first = await comments.add({ text: "Question", quote: "World" });
  const reply = await comments.add({ text: "Answer", reply_to: first.id });
  await comments.delete(first);
  const left = await listOf(api, path);
  expect(left).toMatchObject([{ text: "", deleted: true, quote: "World" }, { text: "Answer" }]);
  expectProblem(await api.patch(`${path}/comments/1`, { text: "Back" }, tagged(left[0])), 404);
  await comments.delete(reply);
  expect(await listOf(api, path)).toEqual([]);
  expect((await comments.add({ text: "Another" })).id).toBe(3);
});

test("only its author edits a comment, and a suggest-only token touches only what it wrote", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const [editor, viewer] = [await invite("Eda"), await invite("Vic", "viewer")];
  const agent = server.api.withToken((await admin.newToken({ name: "Agent", suggest_only: true })).token);
  const { path } = await admin.session.create();
  const post = async (api) => (await api.post(`${path}/comments`, { text: "Mine" })).body;
  const [byAdmin, byViewer, byAgent] = [await post(admin.session), await post(viewer.session), await post(agent)];
  expect(byAgent).toMatchObject({ created_by: "Admin", token_name: "Agent" });

  async function abilities(api, comment) {
    const address = `${path}/comments/${comment.id}`;
    const { can, etag } = (await api.get(address)).body;
    const resolved = await api.post(`${address}/resolve`);
    const edited = await api.patch(address, { text: "Mine" }, { "if-match": etag });
    const deleted = await api.delete(address, { "if-match": '"c0"' });
    expect([edited, deleted, resolved].map(({ status }) => status !== 403)).toEqual([
      can.edit,
      can.delete,
      can.resolve,
    ]);
    return Object.keys(can).filter((name) => can[name]);
  }
  const all = ["edit", "delete", "resolve"];
  expect(await abilities(viewer.session, byViewer)).toEqual(all);
  expect(await abilities(viewer.session, byAdmin)).toEqual([]);
  expect(await abilities(editor.session, byViewer)).toEqual(["resolve"]);
  expect(await abilities(admin.session, byViewer)).toEqual(["delete", "resolve"]);
  expect(await abilities(admin.session, byAgent)).toEqual(all);
  expect(await abilities(agent, byAgent)).toEqual(all);
  expect(await abilities(agent, byAdmin)).toEqual([]);
});

test("review waits in the trash with its item, and is erased with it", async ({ workspace }) => {
  const { admin, invite } = await startTeam(await workspace.serve());
  const [api, bo] = [admin.session, await invite("Bo")];
  const { path } = await api.create();
  await api.post(`${path}/comments`, { text: "@Bo look", quote: "World" });
  await api.post(`${path}/suggestions`, { base_version: 1, body: "Planet" });
  const counts = () =>
    Promise.all(
      [`${path}/comments`, `${path}/suggestions`, "/suggestions", "/inbox"].map(async (list) => {
        const { status, body } = await bo.session.get(list);
        return body.items?.length ?? status;
      }),
    );

  await api.delete(path, ifMatch(1));
  expect(await counts()).toEqual([404, 404, 0, 0]);
  expectProblem(await api.post(`${path}/comments`, { text: "Late" }), 404);
  expectProblem(await api.post(`${path}/suggestions/1/accept`), 404);
  await api.post(`${path}/restore`, {}, ifMatch(2));
  expect(await counts()).toEqual([1, 1, 1, 1]);

  await api.delete(path, ifMatch(3));
  await api.delete(`${path}/forever`, ifMatch(4));
  for (const table of ["comments", "suggestions", "inbox"]) {
    expect(await workspace.query(`select * from ${table}`)).toEqual([]);
  }
});
