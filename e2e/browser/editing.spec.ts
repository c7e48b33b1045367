import { expect, test } from "../support/fixtures";
import { editorOn, onWrite, openEditor, plan, refuse } from "./editor-page";
import { newFolder } from "./tree-page";

for (const noun of ["document", "article"]) {
  test(`a new ${noun} is made from the sidebar, written and saved`, async ({ page, api }) => {
    await page.goto("/");
    const editor = editorOn(page);
    await editor.button(`New ${noun}`).click();
    await expect(editor.title).toBeFocused();
    await page.keyboard.type(`A fresh ${noun}\nIts first line`);
    await expect(editor.status).toHaveText("Unsaved changes");
    await page.keyboard.press("ControlOrMeta+s");
    await editor.expectSaved(2);
    const stored = await api.get(new URL(page.url()).pathname.replace("/edit", ""));
    expect(stored.body).toMatchObject({ title: `A fresh ${noun}`, body: "Its first line" });
    await expect(editor.sidebar.getByRole("link", { name: `A fresh ${noun}` })).toHaveAttribute("aria-current", "page");
  });
}

test("a document is saved with If-Match, and an article with its version", async ({ page, api }) => {
  const writes = [];
  for (const collection of ["documents", "articles"]) {
    const { path } = await api.create(collection);
    await onWrite(page, path, (route) => {
      const request = route.request();
      writes.push([request.method(), request.headers()["if-match"], request.postDataJSON().version]);
      return route.continue();
    });
    const editor = await openEditor(page, path);
    await editor.body.fill("Changed");
    await editor.save();
    await editor.expectSaved(2);
  }
  expect(writes).toEqual([
    ["PUT", '"v1"', undefined],
    ["PATCH", undefined, 1],
  ]);
});

for (const [name, body] of [
  ["CRLF", "one\r\ntwo\r\nthree"],
  ["mixed line ends", "\uFEFFone\r\ntwo\nthree\rfour \r\nfive"],
]) {
  test(`a text with ${name} opens clean and keeps them`, async ({ page, api }) => {
    const { path } = await api.create("documents", { body });
    const editor = await openEditor(page, path);
    await editor.expectSaved(1);
    await editor.append("!");
    await editor.save();
    await editor.expectSaved(2);
    expect((await api.get(path)).body.body).toBe(`${body}!`);
  });
}

test("plain look-ups by label and role find one control each", async ({ page, api }) => {
  const { path } = await api.create("articles", { title: "Save the title and body" });
  await page.goto(`/edit${path}`);
  await page.getByLabel("Title").fill("Mine");
  await page.getByLabel("Body").fill("Mine");
  await api.save(path, 1, { title: "Theirs" });
  await expect(page.getByText("Version 2 was saved")).toBeVisible();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Keep mine" }).click();
  await expect(page.getByLabel("Title")).toHaveValue("Mine");
  await page.getByRole("button", { name: "Save merged version" }).click();
  await editorOn(page).expectSaved(3);
});

test("filling a long body replaces all of it", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: `${plan}\n\n`.repeat(2000) });
  const editor = await openEditor(page, path);
  await editor.body.fill("Short\n\n- and\n- new\n");
  await editor.save();
  await editor.expectSaved(2);
  expect((await api.get(path)).body.body).toBe("Short\n\n- and\n- new\n");
});

test("a delete can be undone, unsaved text included", async ({ page, api }) => {
  const { path } = await api.create("documents", { title: "Deleted by mistake" });
  const editor = await openEditor(page, path);
  await editor.append(" and more");
  await editor.button("Delete").click();
  await expect(page).toHaveURL("/");
  await expect(editor.sidebar.getByRole("link", { name: "Deleted by mistake" })).toBeHidden();
  expect((await api.get(path)).status).toBe(404);
  await editor.button("Undo").click();
  await editor.expectText("World and more");
  await editor.save();
  await editor.expectSaved(4);
  await expect(editor.sidebar.getByRole("link", { name: "Deleted by mistake" })).toBeVisible();
});

test("closing the page warns only about unsaved text", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create()).path);
  const warnings = [];
  page.on("dialog", (warning) => warnings.push(warning.type()) && warning.dismiss());
  await editor.append("!");
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => warnings).toEqual(["beforeunload"]);
  await editor.save();
  await editor.expectSaved(2);
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  expect(warnings).toHaveLength(1);
});

test("switching items asks for no page, and keeps unsaved text", async ({ page, api }) => {
  const folder = newFolder();
  await api.create("articles", { title: "Switched to", body: "The other text", folder });
  const editor = await openEditor(page, (await api.create("documents", { folder })).path);
  const pages = [];
  page.on("request", (request) => request.url().includes("/edit/") && pages.push(request.url()));
  await editor.append(" unsaved");
  await editor.sidebar.getByRole("link", { name: "Switched to" }).click();
  await editor.expectText("The other text");
  await expect(page).toHaveTitle("Switched to · Keepboth");
  await expect(page.getByText("“Hello” still has unsaved edits.")).toBeVisible();
  await page.goBack();
  await editor.expectText("World unsaved");
  expect(pages).toEqual([]);
});

test("a blank title is refused with the reason, and can be mended", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create()).path);
  await editor.title.fill(" ");
  await editor.save();
  await expect(page.getByText("The title must not be blank.")).toBeVisible();
  await expect(editor.status).toHaveText("Not saved");
  await editor.title.fill("Mended");
  await editor.save();
  await editor.expectSaved(2);
});

for (const [status, name] of [
  [403, "forbidden"],
  [413, "too-large"],
]) {
  test(`a ${status} keeps the text and says why`, async ({ page, api }) => {
    const { path } = await api.create();
    await onWrite(page, path, refuse(status, name, "This is the reason."));
    const editor = await openEditor(page, path);
    await editor.append("!");
    await editor.save();
    await expect(page.getByText("This is the reason.")).toBeVisible();
    await editor.expectText("World!");
  });
}

test("the sidebar reaches the last of many items while drawing few", async ({ page, workspace }) => {
  const { client, url } = await workspace.serve();
  const create = (_, n) => ({ op: "create", collection: "documents", title: `Note ${n}` });
  await client.batch(Array.from({ length: 500 }, create));
  await page.goto(url);
  const links = page.getByRole("tree").getByRole("link");
  await links.first().hover();
  await expect(async () => {
    await page.mouse.wheel(0, 20_000);
    expect(await links.last().textContent()).toBe("Note 499");
  }).toPass();
  expect(await links.count()).toBeLessThan(60);
});

test("on a phone the sidebar is a drawer that closes on a choice", async ({ page, api }) => {
  const folder = newFolder();
  await api.create("documents", { title: "On a phone", folder });
  await page.setViewportSize({ width: 375, height: 700 });
  const editor = await openEditor(page, (await api.create("documents", { folder })).path);
  await editor.button("Open sidebar").click();
  await editor.sidebar.getByRole("link", { name: "On a phone" }).click();
  await expect(editor.title).toHaveValue("On a phone");
  await expect(editor.sidebar).toBeHidden();
});

test("the Enter that confirms an input method's word in Safari stays in the title", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create()).path);
  await editor.title.focus();
  await editor.title.dispatchEvent("keydown", { key: "Enter", keyCode: 229, isComposing: false });
  await expect(editor.title).toBeFocused();
});
