import { expectUnchanged, times } from "../support/expectations";
import { expect } from "../support/fixtures";
import { newFolder } from "../support/folders";
import { ifMatch } from "../support/http";
import { test } from "../support/mcp";

const lines = (name, count) => times(count, (line) => `Line ${line} of ${name}, with 😀.\n\n`).join("");
const long = `# Short\n\nFew words.\n\n# Long\n\n${lines("the long one", 1500)}# Last\n\nThe end.\n`;
const replacing = (section) => ({ op: "replace-section", section, text: "# New\n" });

test("a read that was cut short lets an agent replace only what it was shown", async ({ api, shared, connect }) => {
  const [{ call, refusal }, other] = [await connect(shared.server.url), await connect(shared.secondServer.url)];
  const { path, item } = await api.create("documents", { body: long });
  let part = await call("read", { path });
  const { receipt } = part;
  expect(part).toMatchObject({ complete: false, sections: ["# short", "# long", "# last"] });
  expect(await refusal("merge", { path, receipt, body: part.text })).toContain("`after`");
  for (const section of ["long", "last"]) {
    expect(await refusal("edit", { path, receipt, edits: [replacing(section)] })).toContain("`after`");
  }
  const stretched = receipt.replace(/^v1\.0\.\d+/, `v1.0.${long.length}`);
  for (const forged of [stretched, "1", "v9.0.0.0.0"]) {
    expect(await refusal("merge", { path, receipt: forged, body: "" })).toContain("Call `read`");
  }
  await expectUnchanged(api, path, item);

  // The read stays with its version, on any server, while the page changes.
  await call("edit", { path, receipt, edits: [replacing("short")] });
  let text = part.text;
  while (!part.complete) {
    part = await other.call("read", { path, after: part.receipt });
    expect([part.text.length <= 20_000, part.text.endsWith("\n"), part.latest_version]).toEqual([true, true, 2]);
    text += part.text;
  }
  expect(text).toBe(long);
  const merged = await call("merge", { path, receipt: part.receipt, body: text.replace("The end", "Fin") });
  expect(merged).not.toHaveProperty("receipt");
  expect((await api.get(path)).body.body).toBe(long.replace("Short\n\nFew words.", "New").replace("The end", "Fin"));
});

test("a receipt for one section is good for no other text", async ({ api, shared, connect }) => {
  const { call, refusal } = await connect(shared.server.url);
  const body = "# Notes\n\nSeen.\n\n# Notes\n\nUnseen.\n";
  const [{ path, item }, twin] = [await api.create("documents", { body }), await api.create("articles", { body })];
  const { receipt } = await call("read", { path, section: "notes" });
  const demote = { op: "replace", old: ".\n\n# ", new: ".\n\n## " };
  for (const [tool, input, advice] of [
    ["merge", { body: "# Notes\n" }, "without `section`"],
    ["merge", { body: "", receipt: undefined }, "Call `read` first"],
    ["edit", { edits: [replacing("notes-1")] }, "Call `read` on it"],
    ["edit", { edits: [replacing("notes"), replacing("notes")] }, "a call of its own"],
    ["edit", { edits: [demote, replacing("notes")] }, "a call of its own"],
    ["edit", { edits: [replacing("notes")], receipt: undefined }, "Call `read`"],
    ["edit", { edits: [replacing("notes")], path: twin.path }, "not from this page"],
  ]) {
    expect(await refusal(tool, { path, receipt, ...input })).toContain(advice);
  }
  await expectUnchanged(api, path, item);
  await expectUnchanged(api, twin.path, twin.item);
  expect(await call("merge", { path, receipt, title: "Retitled" })).not.toHaveProperty("note");
  expect((await api.get(path)).body).toMatchObject({ title: "Retitled", body });
});

test("an overlap shows both sides briefly, and doing as it says saves", async ({ api, shared, connect }) => {
  const { call, refusal } = await connect(shared.server.url);
  const body = `Ship on Monday.\n\n${lines("the rest", 300)}`;
  const { path } = await api.create("documents", { body });
  const { receipt } = await call("read", { path });
  const theirs = (await api.save(path, 1, { body: body.replace("Monday", "Tuesday") })).body;
  const advice = await refusal("merge", { path, receipt, body: body.replace("Monday", "Friday") });
  expect(advice).toMatch(/Call `read` again.*\n.*Friday.*Tuesday/);
  expect(advice.length).toBeLessThan(1000);
  await expectUnchanged(api, path, theirs);

  const again = await call("read", { path });
  const saved = await call("merge", { path, receipt: again.receipt, body: `${again.text}More.\n` });
  await call("merge", { path, receipt: saved.receipt, body: again.text });
  expect((await api.get(path)).body).toMatchObject({ version: 4, body: theirs.body });
});

test("a long overlap is shown where the other side changed it", async ({ api, shared, connect }) => {
  const { call, refusal } = await connect(shared.server.url);
  const body = `# Rules\n\n${times(60, (n) => `Rule ${n} holds for all of us. `).join("")}\n`;
  const { path } = await api.create("documents", { body });
  const { receipt } = await call("read", { path });
  await api.save(path, 1, { body: body.replace("Rule 50 holds", "Rule 50 is void") });
  const advice = await refusal("edit", { path, receipt, edits: [replacing("rules")] });
  expect(advice).toMatch(/Rule 50 holds.*Rule 50 is void/);
});

test("an earlier text sent with its own receipt is refused, since it would undo nothing", async ({
  api,
  shared,
  connect,
}) => {
  const { call, refusal } = await connect(shared.server.url);
  const body = "# Notes\r\n\r\nRight.\r\n";
  const { path } = await api.create("documents", { body });
  const { receipt } = await call("read", { path });
  const edits = (text) => [{ op: "replace-section", section: "notes", text }];
  await call("edit", { path, receipt, edits: edits("# Notes\n\nWrong.\n") });
  const wrong = (await api.get(path)).body;
  for (const [tool, input] of [
    ["edit", { edits: edits("# Notes\n\nRight.\n") }],
    ["merge", { body: "# Notes\n\nRight.\n" }],
    ["merge", { title: wrong.title }],
  ]) {
    expect(await refusal(tool, { path, receipt, ...input })).toContain("To take back");
  }
  await expectUnchanged(api, path, wrong);

  const merged = await call("edit", { path, receipt, edits: edits("# Minutes\n\nRight.\n") });
  expect(merged.note).toContain("text that you did not send");
  const latest = await call("read", { path });
  expect(latest.text).toBe("# Minutes\r\n\r\nWrong.\r\n");
  await call("merge", { path, receipt: latest.receipt, body });
  expect((await api.get(path)).body.body).toBe(body);
});

test("a move keeps the edits that it races with, and one to the same place saves nothing", async ({
  api,
  shared,
  connect,
}) => {
  const { call } = await connect(shared.server.url);
  const folder = newFolder();
  const { path } = await api.create("documents", { title: "Plan", body: "" });
  const appends = times(10, () => api.post(`${path}/edits`, { edits: [{ op: "append", text: "x\n" }] }));
  await Promise.all([...appends, call("move", { path, to: `${folder}/` })]);
  const moved = (await api.get(path)).body;
  expect(moved).toMatchObject({ path: `${folder}/Plan.md`, body: "x\n".repeat(10), version: 12 });
  for (const to of [`${folder}/`, moved.path]) expect(await call("move", { path, to })).toMatchObject({ version: 12 });
  await expectUnchanged(api, path, moved);
});

test("each refusal says what to do next", async ({ api, shared, connect }) => {
  const { call, refusal } = await connect(shared.server.url);
  const folder = newFolder();
  const at = (name) => `${folder}/${name}.md`;
  const { path, item } = await api.create("documents", { path: at("Plan"), body: "# A\n\nTwice. Twice.\n" });
  const trashed = await api.create();
  await api.delete(trashed.path, ifMatch(1));
  await call("create", { title: "Other", path: at("Old") });
  await call("move", { path: at("Old"), to: at("New") });

  for (const [tool, input, advice] of [
    ["create", { title: "Plan", path: at("plan"), body: "Over" }, "use `edit`"],
    ["create", { title: "Plan", content: "Lost" }, "content"],
    ["create", { title: "Plan", path: "../Plan.md" }, "must not have . or .."],
    ["move", { path: at("New"), to: at("Plan") }, "Choose another name"],
    ["move", { path, to: "guides" }, "must end in .md"],
    ["read", { path: at("Old") }, `moved to "${at("New")}"`],
    ["read", { path: `https://docs.example.com/read${path}#a` }, `give "${path}"`],
    ["read", { path: `${at("Plan")}#a` }, "as `section`"],
    ["read", { path: folder }, "That is a folder"],
    ["move", { path: `${folder}/`, to: "guides/" }, "That is a folder"],
    ["read", { path: trashed.path }, "in the trash"],
    ["read", { path, section: "b" }, "that `read` lists"],
    ["read", { path, version: 9 }, "The latest is 1"],
    ["list", { cursor: "?" }, "of an earlier answer"],
    ["edit", { path, edits: [{ op: "replace", old: "Twice", new: "" }] }, "occurs 2 times"],
    ["edit", { path, edits: [{ op: "append", text: "x", heading: "a" }] }, "heading"],
    ["edit", { path, edits: [{ op: "append", text: "\ud800" }] }, "surrogate"],
  ]) {
    expect(await refusal(tool, input)).toContain(advice);
  }
  await expectUnchanged(api, path, item);
  expect((await call("read", { path: `/${folder}/PLAN` })).path).toBe(at("Plan"));
});

test("a read is bounded whatever the text holds", async ({ api, shared, connect }) => {
  const { call } = await connect(shared.server.url);
  const oneLine = await api.create("documents", { body: `x${"😀".repeat(20_000)}` });
  expect((await call("read", { path: oneLine.path })).text).toBe(`x${"😀".repeat(9999)}`);
  const { path } = await api.create("documents", { body: times(500, (n) => `## Part ${n}\n### Detail\n`).join("") });
  const { sections, sections_not_listed } = await call("read", { path });
  expect([sections.at(-1), sections_not_listed]).toEqual(["## part-99", 900]);
  expect((await call("read", { path, section: "## part-400" })).sections).toEqual(["## part-400", "### detail-400"]);
});
