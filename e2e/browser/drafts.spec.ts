import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { editorOn, openEditor, plan, reload } from "./editor-page";
import { newFolder } from "./tree-page";

const draftMark = (editor) => editor.sidebar.locator("[aria-selected=true]").getByTitle("Has a draft");

const blockStorage = (page) =>
  page.evaluate(() => {
    // A transaction that never ends keeps every later one waiting.
    const keepBusy = (store) => store.count().addEventListener("success", () => keepBusy(store));
    const opening = indexedDB.open("keepboth");
    return new Promise((resolve) => {
      opening.onsuccess = () =>
        resolve(keepBusy(opening.result.transaction("drafts", "readwrite").objectStore("drafts")));
    });
  });

for (const [size, body] of [
  ["short", plan],
  ["1 MB", `${plan}\n\n`.repeat(19_000)],
]) {
  test(`a ${size} text is offered on return when its tab closes right after the last key`, async ({
    page,
    context,
    api,
  }) => {
    const { path } = await api.create("documents", { body });
    const closing = await openEditor(await context.newPage(), path);
    await closing.append(" Last words");
    await closing.page.close();
    const editor = await openEditor(page, path);
    await expect(page.getByText("An unsaved draft was left")).toContainText("Last words");
    await editor.button("Restore draft").click();
    await expect(editor.button("Restore draft")).toBeHidden();
    await editor.save();
    await editor.expectSaved(2);
    expect((await api.get(path)).body.body === `${body} Last words`).toBe(true);
    await expect(draftMark(editor)).toBeHidden();
  });
}

test("the last keys survive a closing tab whose storage is too busy to take them", async ({ page, context, api }) => {
  const { path } = await api.create();
  const closing = await openEditor(await context.newPage(), path);
  await blockStorage(closing.page);
  await closing.append(" last");
  await closing.page.close();
  const editor = await openEditor(page, path);
  await editor.button("Restore draft").click();
  await editor.expectText("World last");
});

test("a crashed tab's text is listed on Home", async ({ page, context, api }) => {
  const crashing = await openEditor(await context.newPage(), (await api.create()).path);
  await crashing.title.fill("Typed before a crash");
  await expect(draftMark(crashing)).toBeVisible();
  const devtools = await context.newCDPSession(crashing.page);
  devtools.send("Page.crash").catch(() => {});
  await crashing.page.waitForEvent("crash");
  await page.goto("/");
  await page.getByRole("link", { name: "Typed before a crash" }).click();
  const editor = editorOn(page);
  await editor.button("Restore draft").click();
  await expect(editor.title).toHaveValue("Typed before a crash");
});

test("after someone else's save, a reload brings the draft back with its old base", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan });
  const editor = await openEditor(page, path);
  await editor.replace("Monday", "Tuesday");
  await api.save(path, 1, { body: plan.replace("noon", "one") });
  await reload(page);
  await editor.expectText(plan.replace("Monday", "Tuesday"));
  await editor.save();
  await expect(editor.dialog).toContainText("while you were editing version 1");
});

test("wording written in the dialog survives a reload", async ({ page, api }) => {
  const { path } = await api.create();
  const editor = await openEditor(page, path);
  await editor.body.fill("Mine");
  await api.save(path, 1, { body: "Theirs" });
  await editor.save();
  await editor.button("Edit by hand").click();
  await editor.dialog.getByRole("textbox").fill("Ours");
  await reload(page);
  await editor.save();
  await expect(editor.dialog.getByRole("textbox")).toHaveValue("Ours");
});

test("a tab and its duplicate keep separate drafts of one item", async ({ page, api }) => {
  const first = await openEditor(page, (await api.create()).path);
  await first.append(" one");
  await reload(page);
  await first.expectText("World one");
  // Like a duplicated tab, an opened window starts with a copy of sessionStorage.
  const [duplicate] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
  const second = editorOn(duplicate);
  await second.append(" two");
  await reload(page);
  await reload(duplicate);
  await first.expectText("World one");
  await second.expectText("World two");
  await second.save();
  await second.expectSaved(2);
  await reload(page);
  await first.expectText("World one");
});

test("restoring a draft keeps the text that it displaces, until that is discarded", async ({ page, context, api }) => {
  const { path } = await api.create();
  const closing = await openEditor(await context.newPage(), path);
  await closing.append(" earlier");
  await closing.page.close();
  const editor = await openEditor(page, path);
  await editor.append(" later");
  await expect(page.getByText("Restoring it replaces your present unsaved edits")).toBeVisible();
  await editor.button("Restore draft").click();
  await editor.expectText("World earlier");
  await expect(page.getByText("An unsaved draft was left")).toContainText("later");
  await editor.button("Discard draft").click();
  await expect(editor.button("Restore draft")).toBeHidden();
});

test("a draft of a deleted item is still within reach", async ({ page, context, api }) => {
  const { path } = await api.create();
  const closing = await openEditor(await context.newPage(), path);
  await closing.append(" left behind");
  await closing.page.close();
  await api.delete(path, ifMatch(1));
  const editor = await openEditor(page, path);
  await editor.button("Restore draft").click();
  await editor.expectText("World left behind");
  await page.getByRole("button", { name: "Restore", exact: true }).click();
  await expect(editor.status).toHaveText("Unsaved changes");
  await editor.save();
  await editor.expectSaved(4);
});

test("failing storage is reported, and saving still works", async ({ page, api }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
  });
  const editor = await openEditor(page, (await api.create()).path);
  await editor.append("!");
  await expect(page.getByText("This browser could not keep a draft")).toBeVisible();
  await editor.save();
  await editor.expectSaved(2);
});

test("a draft that storage is too slow to give back is not written over", async ({ page, context, api }) => {
  const editor = await openEditor(page, (await api.create()).path);
  await editor.append(" earlier");
  await expect(draftMark(editor)).toBeVisible();
  const blocker = await context.newPage();
  await blocker.goto("/problems/conflict");
  await blockStorage(blocker);
  await reload(page);
  await expect(editor.body).toBeVisible({ timeout: 10_000 });
  await editor.append(" later");
  await blocker.close();
  await editor.button("Restore draft").click();
  await editor.expectText("World earlier");
  await expect(page.getByText("An unsaved draft was left")).toContainText("later");
});

test("discarding the edits to a deleted item can be undone, also from another item", async ({ page, api }) => {
  const folder = newFolder();
  await api.create("articles", { title: "Elsewhere", folder });
  const { path } = await api.create("documents", { folder });
  const editor = await openEditor(page, path);
  await editor.append(" of mine");
  await api.delete(path, ifMatch(1));
  await editor.button("Discard my edits").click();
  await editor.expectText("World");
  await editor.button("Undo").click();
  await editor.expectText("World of mine");
  await editor.button("Discard my edits").click();
  await editor.sidebar.getByRole("link", { name: "Elsewhere" }).click();
  await expect(editor.title).toHaveValue("Elsewhere");
  await editor.button("Undo").click();
  await editor.expectText("World of mine");
  await expect(editor.status).toHaveText("Deleted, with unsaved changes");
});

test("an export and an erasure say first that they leave a draft out", async ({ page, workspace }) => {
  const { api, url } = await workspace.serve();
  const editor = await openEditor(page, (await api.create()).path, url);
  await editor.append(" of mine");
  await expect(draftMark(editor)).toBeVisible();
  await editor.sidebar.getByRole("link", { name: "Export everything" }).click();
  const question = page.getByRole("dialog", { name: "Export without unsaved edits?" });
  await expect(question.getByRole("listitem")).toContainText("Hello");
  await Promise.all([page.waitForEvent("download"), question.getByRole("link", { name: "Export anyway" }).click()]);
  await editor.button("Delete").click();
  await expect(page).toHaveURL(`${url}/`);
  await editor.sidebar.getByRole("link", { name: "Trash" }).click();
  await editor.button("Delete forever").click();
  await expect(page.getByRole("dialog")).toContainText("This browser also holds a draft of it");
});
