import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { createAt, namesIn, newFolder, treeOf } from "../support/folders";

const folders = ["_drafts", "2 b", "10 a", "a", "a b", "a%", "ab", "Émile", "Z", "語", "𠀀"];
const pages = ["9.md", "10.md", "Ärger.md", "b.md", "Plan.md", "Plan (2).md", "plan b.md", "README.md", "zoo"];

async function fill(api) {
  const folder = `${newFolder()}/𠀀 100%_`;
  const paths = [...pages, ...folders.flatMap((name) => [`${name}/one.md`, `${name}/deeper/two.md`])];
  const made = await createAt(api, paths.map((path) => `${folder}/${path}`).reverse());
  return { folder, made };
}

test("a folder lists its folders and then its pages, as people sort them, with its index", async ({ api }) => {
  const { folder, made } = await fill(api);
  await createAt(api, [`${folder}/z/two.md`, `${folder.slice(0, -2)}ab/Elsewhere.md`]);
  const tree = await treeOf(api, folder.toUpperCase());
  const names = tree.items.map(({ name }) => name);
  // Nothing is promised of names that differ only in punctuation.
  expect(names.filter((name) => name !== "a%")).toEqual([...folders.filter((name) => name !== "a%"), ...pages]);
  const { id, path } = made.find(({ path }) => path.endsWith("README.md"));
  const readme = { kind: "item", name: "README.md", path, title: "Page", version: 1, visibility: "team" };
  expect(tree.items).toContainEqual({ ...readme, collection: "documents", id });
  expect(tree).toMatchObject({ next: null, previous: null, index: { collection: "documents", id } });
  expect(await namesIn(api, `${folder}/z`)).toEqual(["deeper", "one.md", "two.md"]);
  expect(await namesIn(api, `${folder}/a%`)).toEqual(["deeper", "one.md"]);
  expect(await treeOf(api, `${folder}/none`)).toEqual({ items: [], next: null, previous: null, index: null });
  for (const query of ["folder=..", "cursor=abc", "folder=a&around=b/c.md"]) {
    expectProblem(await api.get(`/tree?${query}`), 400);
  }
});

test("pages of the tree join up, forwards and backwards, from around any entry", async ({ api, client }) => {
  const { folder } = await fill(api);
  const all = await namesIn(api, folder);
  const walked = [];
  for await (const { name } of client.tree.list({ folder, limit: 3 })) walked.push(name);
  expect(walked).toEqual(all);

  for (const [name, limit] of [
    ["_drafts/one.md", 4],
    ["ab/deeper/two.md", 1],
    ["𠀀/one.md", 3],
    ["9.md", 4],
    ["Plan.md", 2],
    ["zoo", 5],
  ] as const) {
    const first = await treeOf(api, folder, { around: `${folder}/${name}`, limit });
    expect(first.items.map(({ name }) => name)).toContain(name.split("/")[0]);
    const entries = [...first.items];
    for (const side of ["next", "previous"]) {
      for (let page = first; page[side]; ) {
        page = await treeOf(api, folder, { cursor: page[side], limit });
        entries.splice(side === "next" ? entries.length : 0, 0, ...page.items);
      }
    }
    expect(entries.map(({ name }) => name)).toEqual(all);
  }
});
