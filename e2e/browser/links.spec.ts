import { randomUUID } from "node:crypto";
import { expect, test } from "../support/fixtures";
import { linkedTree } from "../support/linking";
import { expectAccessible, openEditor } from "./editor-page";

const square = (size: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`;
const widthOf = (picture) => () => picture.evaluate(({ naturalWidth }) => naturalWidth);

test("a reader follows links and backlinks, sees what is broken, and finds old pictures in the history", async ({
  page,
  client,
}) => {
  const tree = linkedTree(client, randomUUID());
  const map = await tree.file("img/map.svg", square(20));
  const pager = await tree.page("ops/Pager.md", `${"Filler.\n\n".repeat(80)}## On call\n\nRing Ops.`);
  const home = await tree.page("Home.md", "![Map](img/map.svg) [[Pager#On call|the rota]] and [later](Later.md)");
  await page.goto(`/read/documents/${home.id}`);
  const article = page.getByRole("article");
  await expect.poll(widthOf(article.getByRole("img", { name: "Map" }).and(page.locator("img")))).toBe(20);
  await expect(article).toContainText("later (broken link)");
  const later = await tree.page("Later.md");
  await expect(article.getByRole("link", { name: "later" })).toHaveAttribute("href", `/read/documents/${later.id}`);

  await tree.move(pager, "archive/Old pager.md");
  await article.getByRole("link", { name: "the rota" }).click();
  await expect(page).toHaveURL(`/read/documents/${pager.id}#on-call`);
  await expect(article.getByRole("heading", { name: "On call" })).toBeInViewport();
  const backlink = page.getByRole("navigation", { name: "Backlinks" }).getByRole("link", { name: "Home.md" });
  await expect(backlink).toBeVisible();
  await expectAccessible(page);

  await tree.file("img/map.svg", square(30), map);
  await tree.edit(home, (body) => `${body}.`);
  await backlink.click();
  await page.getByRole("button", { name: "History" }).click();
  const history = page.getByRole("dialog");
  await history.getByRole("button", { name: "As a page" }).click();
  await history.getByRole("button", { name: /^Version 1 / }).click();
  await expect.poll(widthOf(history.getByRole("region", { name: "Version 1" }).locator("img"))).toBe(20);
});

test("[[ offers pages, the preview resolves unsaved links, and outdated ones can be updated", async ({
  page,
  client,
}) => {
  const tree = linkedTree(client, randomUUID());
  const name = `Rota${Date.now()}`;
  await tree.page(`notes/${name}.md`, "", { title: `${name}: kitchen duty` });
  const far = await tree.page(`ops/${name}.md`, "", { title: `${name}: night shifts` });
  const plan = await tree.page("notes/Plan.md");
  const note = await tree.page("notes/Note.md", "[plan](Plan.md#goals) ");
  await tree.move(plan, "old (2024)/Plan B.md");
  const editor = await openEditor(page, `/documents/${note.id}`);
  await editor.append(`[[${name}`);
  await editor.completion("Night shifts").click();
  const link = `[[${tree.root}/ops/${name}|${name}: night shifts]]`;
  await editor.expectText(`[plan](Plan.md#goals) ${link}`);
  await editor.button("Preview").click();
  const previewed = page.getByRole("region", { name: "Preview" }).getByRole("link", { name });
  await expect(previewed).toHaveAttribute("href", `/read/documents/${far.id}`);

  await editor.button("More actions").click();
  await page.getByRole("menuitem", { name: "Update links" }).click();
  const updated = `[plan](../old%20%282024%29/Plan%20B.md#goals) ${link}`;
  await editor.expectText(updated);
  await editor.body.press("ControlOrMeta+z");
  await editor.expectText(`[plan](Plan.md#goals) ${link}`);
  await editor.body.press("ControlOrMeta+Shift+Z");
  await editor.expectText(updated);
  await editor.save();
  await editor.expectSaved(2);
  expect((await client.documents.get(note.id)).body).toBe(updated);
  expect(await tree.leads(note)).toEqual(["old (2024)/Plan B.md", `ops/${name}.md`]);
});

test("the publish dialog names the private files that the page will leave out", async ({ page, client }) => {
  const { root, page: document } = linkedTree(client, randomUUID());
  const { id } = await document("Diary.md", "", { visibility: "private" });
  await client.files.put(`${root}/pay.svg`, new Blob([square(1)]), { item: { collection: "documents", id } });
  const article = await client.articles.create({ title: "News", folder: root, body: "![](pay.svg)" });
  const editor = await openEditor(page, `/articles/${article.id}`);
  await editor.button("Publish").click();
  await expect(page.getByRole("dialog")).toContainText("another, private item: pay.svg.");
});
