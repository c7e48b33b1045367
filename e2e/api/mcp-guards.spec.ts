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
  await call("merge", { path, receipt, title: "Retitled" });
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
