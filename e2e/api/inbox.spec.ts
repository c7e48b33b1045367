import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { share, startTeam } from "../support/team";

const inboxOf = async ({ session }, query = "") => (await session.get(`/inbox${query}`)).body;
const newsOf = async (member) =>
  (await inboxOf(member)).items.map(
    ({ kind, created_by, decision, text }) => `${decision ?? kind}, ${created_by}: ${text}`,
  );

async function startReview(workspace, fields = {}) {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const [bo, cy] = [await invite("Bo Li"), await invite("Cy", "viewer")];
  const { path } = await admin.session.create("documents", fields);
  const say = async ({ session }, text, more = {}) => (await session.post(`${path}/comments`, { text, ...more })).body;
  return { server, admin, bo, cy, path, say };
}

test("mentions, replies, review requests and decisions each reach the right people once", async ({ workspace }) => {
  const { server, admin, bo, cy, path, say } = await startReview(workspace);
  const first = await say(admin, "@bo li, @Bo, and @Admin");
  expect(first.mentions.map(({ name, range }) => [name, ...range])).toEqual([
    ["Bo Li", 0, 6],
    ["Bo Li", 8, 11],
    ["Admin", 17, 23],
  ]);
  await say(cy, "Agreed", { reply_to: first.id });
  await say(bo, "Thanks @Cy", { reply_to: first.id });
  await say(admin, "Please, @Cy", { reviewers: [cy.id, cy.id] });
  for (const body of ["One", "Two", "Three"]) await cy.session.post(`${path}/suggestions`, { base_version: 1, body });
  await say(bo, "Why?", { suggestion: 1 });
  await bo.session.post(`${path}/suggestions/1/reject`, { message: "Too short" });
  await bo.session.post(`${path}/suggestions/2/accept`, { version: 1, body: "Tw", partly: true });
  expectProblem(await bo.session.post(`${path}/suggestions/3/withdraw`), 403);
  await cy.session.post(`${path}/suggestions/3/withdraw`);
  const agent = server.api.withToken((await admin.newToken({ suggest_only: true })).token);
  await say({ session: agent }, "Done, @Admin");

  expect(await newsOf(admin)).toEqual([
    "mention, Admin: Done, @Admin",
    "reply, Bo Li: Thanks @Cy",
    "reply, Cy: Agreed",
  ]);
  expect(await newsOf(bo)).toEqual(["mention, Admin: @bo li, @Bo, and @Admin"]);
  expect(await newsOf(cy)).toEqual([
    "partly-accepted, Bo Li: null",
    "rejected, Bo Li: Too short",
    "reply, Bo Li: Why?",
    "review-request, Admin: Please, @Cy",
    "mention, Bo Li: Thanks @Cy",
  ]);
  expect((await inboxOf(cy)).items[2]).toMatchObject({ item: { title: "Hello" }, comment: 5, suggestion: 1 });
});

test("entries are marked read by their own reader, and follow their comment", async ({ workspace }) => {
  const { admin, bo, cy, path, say } = await startReview(workspace);
  const comments = [];
  for (const n of [1, 2, 3]) comments.push(await say(admin, `${n} @Bo @Cy`));
  const [third, second, first] = (await inboxOf(bo)).items.map(({ id }) => id);
  const mark = async (body) => (await bo.session.patch("/inbox", body)).body.unread;
  expect(await mark({ read: true, up_to: second })).toBe(1);
  expect(await mark({ read: false, ids: [first] })).toBe(2);
  expect(await inboxOf(bo, "?unread=true&limit=1")).toMatchObject({
    items: [{ id: third }],
    next: `${third}`,
    unread: 2,
  });
  expect((await inboxOf(cy)).unread).toBe(3);

  await admin.session.patch(`${path}/comments/2`, { text: "Mended, @Bo" }, { "if-match": comments[1].etag });
  await admin.session.delete(`${path}/comments/3`, { "if-match": comments[2].etag });
  expect(await inboxOf(bo)).toMatchObject({ items: [{ text: "Mended, @Bo", read: true }, { id: first }], unread: 1 });
});

test("someone who cannot read an item is told nothing, and losing it removes its entries", async ({ workspace }) => {
  const { admin, bo, cy, path, say } = await startReview(workspace, { visibility: "private" });
  const { next } = (await bo.session.get("/changes?cursor=now")).body;
  const comment = await say(admin, "Secret, @Bo", { reviewers: [cy.id] });
  await admin.session.post(`${path}/suggestions`, { base_version: 1, body: "Secret" });
  expect(comment.not_notified.map(({ name }) => name)).toEqual(["Bo Li", "Cy"]);
  for (const list of ["/inbox", "/suggestions", `/changes?cursor=${next}`]) {
    expect((await bo.session.get(list)).body.items).toEqual([]);
  }

  const grant = { people: [{ id: bo.id, access: "view" }] };
  await share(admin.session, path, grant);
  const again = await admin.session.patch(`${path}/comments/1`, { text: comment.text }, { "if-match": comment.etag });
  expect(again.body).toMatchObject({ edited_at: null, not_notified: [{ name: "Cy" }] });
  expect(await newsOf(bo)).toEqual(["mention, Admin: Secret, @Bo"]);

  await say(bo, "Seen", { reply_to: 1 });
  await share(admin.session, path, { people: [] });
  await say(admin, "Now you are out", { reply_to: 1 });
  expect(await inboxOf(bo)).toMatchObject({ items: [], unread: 0 });
  await share(admin.session, path, grant);
  expect(await inboxOf(bo)).toMatchObject({ items: [], unread: 0 });
});

test("a program's reply reaches its own holder, but not in a thread where only it has written", async ({
  workspace,
}) => {
  const { server, admin, say } = await startReview(workspace);
  const agent = { session: server.api.withToken((await admin.newToken({ suggest_only: true })).token) };
  const [asked, noted] = [await say(admin, "Is this date right?"), await say(agent, "A broken link")];
  await say(agent, "It is", { reply_to: asked.id });
  await say(agent, "And another", { reply_to: noted.id });
  await say(admin, "Thanks", { reply_to: noted.id });
  expect(await newsOf(admin)).toEqual(["reply, Admin: It is"]);
});
