import { times } from "../support/expectations";
import { expect } from "../support/fixtures";
import { loadReleased } from "../support/released";
import { createAll, find, marked, test, titles } from "../support/searching";

async function everyTitle(api, q, limit, between = async () => {}) {
  const seen = [];
  for (let cursor = ""; cursor !== null; await between()) {
    const page = await find(api, q, { cursor, limit });
    seen.push(...page.items.map(({ title }) => title));
    cursor = page.next;
  }
  return seen;
}

test("old pages lead many newer ones by a phrase, an identifier, a heading or frequency", async ({ api }) => {
  await createAll(api, [
    { title: "Phrase", body: "It is **one of**\n[the best](best.md) pears." },
    { title: "Identifier", body: "Call `can_hold` first." },
    { title: "Heading", body: "## Pears" },
    { title: "Frequent", body: "Pears, pears and more pears." },
    { title: "Chinese", body: "我们的项目" },
  ]);
  await createAll(
    api,
    times(400, (index) => ({ title: `New ${index}`, body: "The best one of them can hold pears. 项目的项们的我们" })),
  );
  for (const q of ["one of the best", '"one of the best']) {
    expect(await titles(api, q, { limit: 2 })).toEqual(["Phrase", "New 399"]);
  }
  expect(await titles(api, "“one of the best” pea")).toEqual(["Phrase"]);
  expect(await titles(api, "can_hold", { limit: 2 })).toEqual(["Identifier", "New 399"]);
  expect(await titles(api, "我们的项目", { limit: 2 })).toEqual(["Chinese", "New 399"]);
  expect(await titles(api, "「我们的项目」")).toEqual(["Chinese"]);

  const all = await everyTitle(api, "pears", 200);
  expect([...all.slice(0, 2), all.length, new Set(all).size]).toEqual(["Heading", "Frequent", 403, 403]);
  const addOne = () => createAll(api, [{ title: "Later", body: "pears" }]);
  expect(await everyTitle(api, "pears", 37, addOne)).toEqual(all);
});

test("private items change nothing in what someone else gets", async ({ api, workspace }) => {
  const reader = await api.signIn(await workspace.addUser("Example Admin", "admin"));
  const owner = await api.signIn(await workspace.addUser("Example Owner", "editor"));
  await createAll(
    owner,
    times(200, (index) => ({ title: `Open ${index}`, body: `${"pear ".repeat(1 + (index % 7))} and plum` })),
  );
  const before = await find(reader, "plum pear");
  await createAll(
    owner,
    times(200, () => ({ title: "Plum", body: "plum pear", visibility: "private" })),
  );
  expect(await find(reader, "plum pear")).toEqual(before);
});

test("paths match, a name that starts with the query leads, and a move is followed", async ({ api }) => {
  const { path } = await api.create("documents", { title: "Tasks", path: "journal/2024-03-01.md", body: "Weed." });
  await api.create("documents", { title: "Due 2024-03", body: "See the journal." });
  expect(await titles(api, "2024-03")).toEqual(["Tasks", "Due 2024-03"]);
  expect(await titles(api, "journal/2024-03-01.md")).toEqual(["Tasks"]);
  expect((await find(api, "journal")).items[0]).toMatchObject({
    path_marks: [[0, 7]],
    snippet: "Weed.",
    passage: null,
  });

  await api.create("documents", { title: "Weed", body: "A weed." });
  expect((await find(api, "weed")).items.map(({ passage }) => passage)).toEqual([null, "Weed"]);

  await api.save(path, 1, { path: "archive/March.md" });
  expect(await titles(api, "journal")).toEqual(["Due 2024-03"]);
  expect((await find(api, "archive")).items).toMatchObject([{ path: "archive/March.md" }]);
});

test("a hit shows the best passage of a long page as a reader sees it", async ({ api }) => {
  const filler = "Some 😀 filler about a scion.\r\n\r\n".repeat(700);
  const passage = "- Bind the **scion** with\r\n  [raffiaTape](tape.md) <!-- or string --> tightly.";
  await api.create("documents", { title: "Grafting", body: `---\nby: Ada\n---\n# Grafting\n\n${filler}${passage}` });
  for (const [q, marks, quoted] of [
    ["the scion with raffiatape", ["the", "scion", "with", "raffiaTape"], "the scion with raffiaTape"],
    ["raff", ["raffiaTape"], "raffiaTape"],
    ["tape", ["Tape"], "raffiaTape"],
  ]) {
    const [hit] = (await find(api, q)).items;
    expect(hit.snippet).toMatch(/^….*Bind the scion with raffiaTape tightly\.$/);
    expect([marked(hit.snippet, hit.snippet_marks).slice(-marks.length), hit.passage]).toEqual([marks, quoted]);
  }
  for (const q of ["grafting", "ada", "string"]) {
    const snippet = expect.stringMatching(/^Some 😀 filler.*…$/);
    expect((await find(api, q)).items).toMatchObject([{ snippet, passage: null }]);
  }
});

test("a released workspace has phrases and paths after its upgrade", async ({ workspace }) => {
  const { people } = await loadReleased(workspace);
  const writer = (await workspace.serve()).api.withToken(people.writer.token);
  const { items } = (await writer.get("/documents?limit=200")).body;
  expect(items).not.toEqual([]);
  for (const { id, path } of items) {
    expect((await find(writer, `"${path}"`)).items).toContainEqual(expect.objectContaining({ id, path }));
  }
});
