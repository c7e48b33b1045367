import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect } from "../support/fixtures";
import { mcpHeaders, suggestingTools, test } from "../support/mcp";
import { plan } from "../support/syncing";
import { startTeam } from "../support/team";

const replace = (old, text) => [{ op: "replace", old, new: text }];

for (const over of ["http", "stdio"]) {
  test(`a suggest-only agent comments, suggests and hears back over ${over}`, async ({ workspace, connect }) => {
    const server = await workspace.serve();
    const { admin, invite } = await startTeam(server);
    const { token } = await (await invite("Ada")).newToken({ name: "Agent", suggest_only: true });
    const { call, refusal, tools, client } = await connect(server.url, { over, token });
    const page = await admin.session.create("documents", { path: "Plan.md", body: plan });
    const path = "Plan.md";
    expect(await tools()).toEqual(suggestingTools);
    expect(client.getInstructions()).toContain("Propose a change with `suggest`");
    const { receipt } = await call("read", { path });
    for (const [name, input] of Object.entries({
      create: { title: "New" },
      edit: { path, edits: replace("May", "June") },
      merge: { path, receipt, body: "" },
      move: { path, to: "Other.md" },
    })) {
      expect(await refusal(name, input)).toMatch(/Nothing was written.*`suggest`/);
    }

    expect(await call("comment", { path, quote: "in May", text: "@Admin sure?" })).toEqual({
      comment: 1,
      mentions: ["Admin"],
    });
    await admin.session.post(`${page.path}/comments`, { text: "Another thing" });
    await admin.session.post(`${page.path}/comments`, { text: "No", reply_to: 1 });
    await call("comment", { path, text: "Thanks", reply_to: 3 });
    const ids = async (input) => (await call("comments", { path, ...input })).comments.map(({ id }) => id);
    expect((await call("comments", { path })).comments).toMatchObject([
      { id: 1, by: "Ada", token_name: "Agent", quote: "in May" },
      { id: 3, reply_to: 1, text: "No" },
      { id: 4, reply_to: 1 },
      { id: 2 },
    ]);
    expect(await refusal("resolve", { path, comment: 2 })).toContain("Only whoever began");
    expect(await refusal("resolve", { path, comment: 9 })).toContain("Call `comments`");
    await call("resolve", { path, comment: 4 });
    expect([await ids({}), await ids({ resolved: true }), await ids({ comment: 3 })]).toEqual([
      [2],
      [1, 3, 4, 2],
      [1, 3, 4],
    ]);

    await call("suggest", { path, edits: replace("May", "June"), message: "It slipped" });
    await call("suggest", { path, receipt, body: plan.replace("small", "large"), title: "Budget" });
    await call("withdraw", { path, suggestion: 2 });
    await call("comment", { path, suggestion: 1, text: "See the log" });
    expect(await ids({ suggestion: 1 })).toEqual([5]);
    await admin.session.post(`${page.path}/suggestions/1/reject`, { message: "It did not" });
    expect(await refusal("withdraw", { path, suggestion: 1 })).toContain("already rejected by Admin");
    expect((await call("suggestions", { path })).suggestions).toMatchObject([
      { id: 2, state: "withdrawn" },
      { id: 1, state: "rejected", message: "It slipped", decided_by: "Admin", decision_message: "It did not" },
    ]);
    expect(await call("suggestions", { path, suggestion: 2 })).toMatchObject({
      new_title: "Budget",
      text: expect.stringContaining("\n-The budget is small.\n+The budget is large.\n"),
      next: null,
    });
    expect(await call("inbox")).toMatchObject({
      entries: [
        { kind: "decision", path, suggestion: 1, decision: "rejected" },
        { kind: "reply", comment: 3 },
      ],
      unread: 2,
    });
    await expectUnchanged(admin.session, page.path, page.item);
  });
}

test("an agent suggests replacing only what it has seen", async ({ api, shared, connect }) => {
  const { call, refusal } = await connect(shared.server.url);
  const { path } = await api.create("documents", { body: "# A\r\n\r\nOne\r\n\r\n# B\r\n\r\nTwo\r\n" });
  const { receipt } = await call("read", { path, section: "a" });
  const section = (section) => [{ op: "replace-section", section, text: "# New\n" }];
  expect(await refusal("suggest", { path, body: "" })).toContain("receipt");
  expect(await refusal("suggest", { path, receipt, body: "" })).toContain("the whole page");
  expect(await refusal("suggest", { path, edits: section("a") })).toContain("receipt");
  expect(await refusal("suggest", { path, receipt, edits: section("b") })).toContain("all of that section");
  expect(await refusal("suggest", { path, edits: replace("Three", "Four") })).toContain("Nothing was written");
  expect((await call("suggestions", { path })).suggestions).toEqual([]);

  const whole = await call("read", { path });
  await api.save(path, 1, { body: "Saved meanwhile" });
  expect(await call("suggest", { path, receipt, edits: section("a") })).toMatchObject({ base_version: 1 });
  await call("suggest", { path, receipt: whole.receipt, body: "# A\n\nOne\n" });
  expect((await api.get(`${path}/suggestions/2`)).body).toMatchObject({ base_version: 1, body: "# A\r\n\r\nOne\r\n" });
});

test("long threads and long suggestions come in pieces", async ({ api, shared, connect }) => {
  const { call } = await connect(shared.server.url);
  const { path } = await api.create("documents", { body: "Start\n" });
  async function pieces(name, input = {}) {
    const all = [await call(name, { path, ...input })];
    while (all.at(-1).next) all.push(await call(name, { path, ...input, cursor: all.at(-1).next }));
    return all;
  }
  for (const reply_to of [null, null, 1, 2, 1])
    await api.post(`${path}/comments`, { text: "x".repeat(9000), reply_to });
  expect((await pieces("comments")).map(({ comments }) => comments.map(({ id }) => id))).toEqual([[1, 3], [5, 2], [4]]);

  for (const [index, count] of [4000, 6000].entries()) {
    const lines = Array.from({ length: count }, (_, line) => `😀 ${line}\n`);
    await call("suggest", { path, edits: [{ op: "append", text: lines.join("") }] });
    const texts = (await pieces("suggestions", { suggestion: index + 1 })).map(({ text }) => text);
    expect(Math.max(...texts.map(({ length }) => length))).toBeLessThanOrEqual(20_000);
    expect(texts.join("").endsWith(lines.join(index === 0 ? "+" : ""))).toBe(true);
  }
});

test("--suggest-only holds an agent to suggesting where there are no accounts", async ({ api, shared, connect }) => {
  const { call, refusal, tools } = await connect(shared.server.url, { over: "stdio", suggestOnly: true });
  const { path, item } = await api.create("documents", { body: plan });
  await api.post(`${path}/suggestions`, { base_version: 1, title: "The person's own" });
  expect(await tools()).toEqual(suggestingTools);
  expect(await refusal("edit", { path, edits: replace("May", "June") })).toContain("`suggest`");
  expect(await refusal("withdraw", { path, suggestion: 1 })).toContain("Only its author");
  const { suggestion } = await call("suggest", { path, edits: replace("May", "June") });
  expect(await call("withdraw", { path, suggestion })).toMatchObject({ state: "withdrawn" });
  await expectUnchanged(api, path, item);
  expectProblem(await api.post("/mcp?suggest-only=true", { jsonrpc: "2.0", id: 1, method: "ping" }, mcpHeaders), 400);
});
