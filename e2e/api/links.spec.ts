import { randomUUID } from "node:crypto";
import { expectProblem } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { linkedTree } from "../support/linking";

const ownTree = (client) => linkedTree(client, randomUUID());

test("links lead to pages, folders and files as GitHub, Obsidian and Notion write them", async ({ client }) => {
  const { page, file, leads, root } = ownTree(client);
  const expected = {
    "[a](Setup.md#top)": "guides/Setup.md",
    "[a](SETUP.MD?plain=1)": "guides/Setup.md",
    "[a](Setup)": "guides/Setup.md",
    "[a](./Setup.html)": "guides/Setup.md",
    "[a](../Cafe%CC%81%20menu.md)": "Café menu.md",
    "[a](/ops/Pager.md)": "ops/Pager.md",
    "[a](../ops/)": "ops/README.md",
    "[a](../ops)": "ops/README.md",
    "[a](.)": "guides",
    '<img src="img/map.png">': "guides/img/map.png",
    "![a](map.png)": "guides/img/map.png",
    "![[map.png|300]]": "guides/img/map.png",
    "[[pager#Rota|the rota]]": "ops/Pager.md",
    "[[Tasks]]": "guides/old/Tasks.md",
    "[[ops/Tasks]]": "ops/Tasks.md",
    "[[What next?]]": "ops/What next.md",
    "[a](Tasks.md)": null,
    "[a](./Pager.md)": null,
    "[a](../../../Setup.md)": null,
    [`[[${randomUUID()}]]`]: null,
  };
  await page("ops/Tasks.md");
  // It comes before what it links to, as it may in an import.
  const source = await page(
    "guides/Start.md",
    `${Object.keys(expected).join("\n\n")}\n\n\`[[Code]]\` [a](https://example.com) [a](a%00b)`,
  );
  for (const path of [
    "guides/Setup.md",
    "Café menu.md",
    "ops/Pager.md",
    "ops/README.md",
    "guides/old/Tasks.md",
    "ops/What next.md",
  ]) {
    await page(path);
  }
  await file("guides/img/map.png", "a map");
  const links = await client.documents.links(source.id);
  expect(await leads(source)).toEqual(Object.values(expected));
  expect(links.map(({ update }) => update).filter(Boolean)).toEqual([]);
  const [broken] = await client.brokenLinks([{ collection: "documents", id: source.id }]);
  expect(broken.links.map(({ target }) => target)).toEqual(links.filter(({ to }) => !to).map(({ target }) => target));
  // The same again, now from the follower's record.
  expect(await client.documents.links(source.id)).toEqual(links);
  const [unsaved] = await client.documents.resolveLinks(source.id, [
    { syntax: "url", target: `/read/documents/${source.id}` },
  ]);
  expect(unsaved.to).toMatchObject({ kind: "item", path: `${root}/guides/Start.md` });
});

for (const waits of [false, true]) {
  test(`a move breaks no link in or out, and no newcomer takes one over, ${waits ? "after" : "ahead of"} the follower`, async ({
    client,
  }) => {
    const { page, file, leads, move, edit, backlinks } = ownTree(client);
    const [plan, readme] = [
      await page("a/Plan.md", "[up](README.md) ![](map.png)"),
      await page("a/README.md", "[p](Plan.md) [[Plan]]"),
    ];
    await file("a/map.png", "first");
    await page("b/README.md");
    await file("b/map.png", "another");
    const settle = () => waits && backlinks(plan);
    await settle();
    await move(plan, "b/Plan 2024.md");
    await settle();
    await move(plan, "b/c/Old plan.md");
    const newcomer = await page("a/Plan.md");
    await edit(readme, (body) => `${body} [new](./Plan.md)`);
    await edit(plan, (body) => `${body} [near](../README.md)`);
    expect(await leads(readme)).toEqual(["b/c/Old plan.md", "b/c/Old plan.md", "a/Plan.md"]);
    expect(await leads(plan)).toEqual(["a/README.md", "a/map.png", "b/README.md"]);
    expect([await backlinks(plan), await backlinks(newcomer), await backlinks(readme)]).toEqual([
      ["a/README.md"],
      ["a/README.md"],
      ["b/c/Old plan.md"],
    ]);
    expect((await client.documents.links(plan.id)).map(({ update }) => update)).toEqual([
      "../../a/README.md",
      "../../a/map.png",
      null,
    ]);

    // A restored version's links lead where they did.
    const emptied = await edit(readme, () => "Nothing");
    await settle();
    await client.documents.restore(emptied, { fromVersion: 1 });
    expect(await leads(readme)).toEqual(["b/c/Old plan.md", "b/c/Old plan.md"]);
    expect(await backlinks(newcomer)).toEqual([]);
  });
}

test("links follow a folder that moves twice, and break only while their page is in the trash", async ({ client }) => {
  const { page, leads, root, backlinks } = ownTree(client);
  const home = await page("Home.md", "[a](docs/) [b](docs/api) [c](docs/api/Keys.md)");
  const [index, keys] = [
    await page("docs/index.md", "[h](../Home.md) [k](api/Keys.md)"),
    await page("docs/api/Keys.md", "[up](..)"),
  ];
  for (const [from, to] of [
    ["docs", "x/y"],
    ["x/y", "z/manual"],
  ]) {
    await client.folders.move(await client.folders.get(`${root}/${from}`), `${root}/${to}`);
  }
  expect(await leads(home)).toEqual(["z/manual/index.md", "z/manual/api", "z/manual/api/Keys.md"]);
  expect((await client.documents.links(home.id)).map(({ update }) => update)).toEqual([
    "z/manual/",
    "z/manual/api",
    "z/manual/api/Keys.md",
  ]);
  expect((await client.documents.links(index.id)).map(({ update }) => update)).toEqual(["../../Home.md", null]);
  expect(await backlinks(index)).toEqual(["Home.md", "z/manual/api/Keys.md"]);

  const trashed = await client.documents.trash(await client.documents.get(keys.id));
  expect([await leads(index), await backlinks(index)]).toEqual([["Home.md", null], ["Home.md"]]);
  await client.documents.restore(trashed);
  expect(await leads(index)).toEqual(["Home.md", "z/manual/api/Keys.md"]);
});

test("an earlier version keeps its pictures when they are replaced or deleted", async ({ api, client }) => {
  const { page, file, edit, leads } = ownTree(client);
  const first = await file("map.png", "first");
  const item = await page("Map.md", "![](map.png)");
  const second = await file("map.png", "second", first);
  await edit(item, (body) => `${body} again`);
  await client.files.delete(second);
  await edit(item, (body) => `${body} and again`);
  const shown = async (version) => (await api.get((await client.documents.links(item.id, { version }))[0].to.url)).text;
  expect([await shown(1), await shown(2), await leads(item)]).toEqual(["first", "second", [null]]);
  expectProblem(await api.get(`/documents/${item.id}/links?version=9`), 404, "not-found");
});

test("backlinks come in pages", async ({ client }) => {
  const { page, root } = ownTree(client);
  const target = await page("Hub.md", "[[Hub]]");
  const operations = Array.from({ length: 420 }, (_, nth) => ({
    op: "create",
    collection: "documents",
    title: `Page ${nth}`,
    folder: root,
    body: nth % 2 ? "[hub](Hub.md)" : "[other](x/Hub.md)",
  }));
  await client.batch(operations);
  const titles = [];
  for await (const { title } of client.documents.backlinks(target.id, { limit: 150 })) titles.push(title);
  expect(titles).toEqual(operations.filter((_, nth) => nth % 2).map(({ title }) => title));
});

test("a wiki link is updated only once it would lead elsewhere, and a folder's link follows its index", async ({
  client,
}) => {
  const { page, move, leads, root } = ownTree(client);
  const name = randomUUID();
  const [plan, index] = [await page(`${name}.md`), await page("now/README.md")];
  const home = await page("Home.md", `[[${name}]] [n](now/)`);
  const updates = async () => (await client.documents.links(home.id)).map(({ update }) => update);
  await move(plan, `old/${name}.md`);
  await move(index, "old/README.md");
  await page("now/README.md");
  expect(await updates()).toEqual([null, "old/"]);
  await page(`${name}.md`);
  expect([await leads(home), await updates()]).toEqual([
    [`old/${name}.md`, "old/README.md"],
    [`${root}/old/${name}`, "old/"],
  ]);
});

test("an undo and a restore bring links back as they led", async ({ client }) => {
  const { page, move, leads, edit, backlinks } = ownTree(client);
  const [plan, home] = [await page("Plan.md"), await page("Home.md", "[p](Plan.md)")];
  await move(plan, "Old.md");
  await page("Plan.md");
  const removed = await edit(home, () => "None");
  await backlinks(plan);
  await client.documents.save(removed, { body: home.body, undoes: removed.version });
  expect([await leads(home), await backlinks(plan)]).toEqual([["Old.md"], ["Home.md"]]);
  await edit(home, () => "None again");
  await backlinks(plan);
  const rewritten = await edit(home, () => "A new [p](Plan.md)");
  expect([await leads(home), await backlinks(plan)]).toEqual([["Plan.md"], []]);
  await client.documents.restore(rewritten, { fromVersion: 1 });
  expect([await leads(home), await backlinks(plan)]).toEqual([["Old.md"], ["Home.md"]]);
  expect((await client.documents.links(home.id, { version: rewritten.version }))[0].to.path).toMatch(/Plan.md$/);
});
