import { expect } from "../support/fixtures";
import { allowReceivers, logOf, test } from "../support/receiver";
import { share, startTeam } from "../support/team";

async function reviewing(workspace) {
  const server = await workspace.serve(allowReceivers);
  const { admin, invite } = await startTeam(server);
  const ada = await invite("Ada");
  const agent = server.api.withToken((await ada.newToken({ name: "Agent", suggest_only: true })).token);
  const { path } = await admin.session.create("documents", { title: "Plan", body: "We launch in May." });
  const add = async (settings) => (await admin.session.post("/webhooks", settings)).body;
  return { url: `${server.url}/read${path}`, api: admin.session, admin, ada, agent, path, add };
}

test("a program hears of comments, of who was told, and of suggestions", async ({ workspace, receiver }) => {
  const { url, api, admin, ada, agent, path, add } = await reviewing(workspace);
  await add({ url: receiver.url });
  const { body: own } = await api.post(`${path}/comments`, { text: "Note to @Admin", quote: "May" });
  await api.patch(`${path}/comments/1`, { text: "Note to @Admin and @Ada" }, { "if-match": own.etag });
  await agent.post(`${path}/comments`, { text: "Look", reply_to: 1, reviewers: [admin.id] });
  await api.post(`${path}/comments/1/resolve`, {});
  for (const body of ["June", "July", "August"])
    await agent.post(`${path}/suggestions`, { base_version: 1, body, message: body });
  await api.post(`${path}/suggestions/1/reject`, { message: "Too soon" });
  await agent.post(`${path}/suggestions/2/withdraw`, {});
  await api.post(`${path}/suggestions/3/accept`, {});

  const suggestion = { author: "Ada", token_name: "Agent" };
  const events = (await receiver.received(11)).map(({ json }) => [json.type, json.data]);
  expect(events).toMatchObject([
    ["comment.created", { author: "Admin", notified: [], url: `${url}?comment=1`, version: 1, previous_path: null }],
    ["comment.mentioned", { notified: [{ user_id: ada.id, name: "Ada", kind: "mention" }] }],
    ["comment.replied", { token_name: "Agent", comment: { id: 2, reply_to: 1, text: "Look" } }],
    ["review.requested", { notified: [{ name: "Admin", kind: "review-request" }] }],
    ["suggestion.created", { author: "Ada", token_name: "Agent", message: "June", url: `${url}?suggestion=1` }],
    ["suggestion.created", {}],
    ["suggestion.created", {}],
    [
      "suggestion.rejected",
      { author: "Admin", token_name: null, message: "Too soon", suggestion, notified: [{ name: "Ada" }] },
    ],
    ["suggestion.withdrawn", { suggestion: { id: 2 } }],
    ["item.edited", { author: "Admin", version: 2, suggestion: { id: 3, ...suggestion } }],
    ["suggestion.accepted", { version: 2, suggestion: { id: 3, partly: false } }],
  ]);
  expect(JSON.stringify(events)).not.toContain("May");
});

test("a chat gets one message for one deed, of the kind that says most", async ({ workspace, newReceiver }) => {
  const { url, api, ada, agent, path, add } = await reviewing(workspace);
  const [all, some] = [await newReceiver(), await newReceiver()];
  const hook = await add({ url: all.url, format: "chat" });
  await add({ url: some.url, format: "chat", events: ["comment.created", "item.edited"] });
  await api.post(`${path}/comments`, { text: "Ready, @Ada <!channel>", reviewers: [ada.id] });
  await agent.post(`${path}/suggestions`, { base_version: 1, body: "June" });
  await api.post(`${path}/suggestions/1/accept`, {});

  const texts = async (receiver, count) => (await receiver.received(count)).map(({ json }) => json.text);
  const comment = `\n\`Ready, @\u200bAda ‹!channel›\`\n${url}?comment=1`;
  const page = "`Plan` at `Plan.\u200bmd`";
  expect(await texts(all, 3)).toEqual([
    `\`Admin\` asked \`Ada\` to review ${page}${comment}`,
    `\`Ada\` via \`Agent\` suggested a change to ${page}\n${url}?suggestion=1`,
    `\`Admin\` accepted a suggestion by \`Ada\` via \`Agent\` for ${page}\n${url}?suggestion=1`,
  ]);
  expect(await logOf(api, hook)).toHaveLength(3);
  expect(await texts(some, 2)).toEqual([
    `\`Admin\` commented on ${page}${comment}`,
    `\`Admin\`, accepting a suggestion by \`Ada\` via \`Agent\`, edited ${page}\n${url}`,
  ]);
});

test("no comment is sent that is private or deleted, nor words that were edited out", async ({
  workspace,
  receiver,
}) => {
  const { api, path, add } = await reviewing(workspace);
  const opened = await api.create("documents", { title: "Opened", visibility: "private" });
  const closed = await api.create("documents");
  const hook = await add({ url: receiver.url });
  const comment = async (path, text) => (await api.post(`${path}/comments`, { text })).body;
  let release: () => void;
  receiver.answer = (outgoing) => {
    release = () => outgoing.end();
    receiver.answerWith(200);
  };
  await comment(path, "First");
  await receiver.received(1);

  // All of this waits behind the first delivery.
  await comment(opened.path, "Secret for @Ada");
  await api.post(`${opened.path}/suggestions`, { base_version: 1, body: "New", message: "Secret" });
  await share(api, opened.path, { visibility: "team" });
  await comment(closed.path, "Secret");
  const [deleted, edited] = [await comment(path, "Secret for @Ada"), await comment(path, "Secret")];
  await expect.poll(() => logOf(api, hook)).toHaveLength(5);
  await share(api, closed.path, { visibility: "private" });
  await api.delete(`${path}/comments/${deleted.id}`, { "if-match": deleted.etag });
  await api.patch(`${path}/comments/${edited.id}`, { text: "Last" }, { "if-match": edited.etag });
  release();
  expect((await receiver.received(2)).map(({ json }) => json.data.comment.text)).toEqual(["First", "Last"]);
});
