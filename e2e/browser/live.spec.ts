import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { editorOn, openEditor, plan, reload } from "./editor-page";
import { newFolder } from "./tree-page";

test("a clean editor follows a save, keeping its cursor and scroll @postgres", async ({ page, api }) => {
  const body = Array.from({ length: 300 }, (_, n) => `Line ${n} of the text.`).join("\n\n");
  const { path } = await api.create("documents", { body });
  const editor = await openEditor(page, path);
  await editor.body.press("ControlOrMeta+End");
  const line = page.getByText("Line 296 of the text.");
  await line.click();
  await page.keyboard.press("Home");
  const { y } = await line.boundingBox();
  const changed = `New\n\nlines\n\n${body} And more.`;
  await api.save(path, 1, { body: changed });
  await editor.expectSaved(2);
  await expect.poll(async () => Math.abs((await line.boundingBox()).y - y)).toBeLessThan(2);
  await page.keyboard.type("Here: ");
  await editor.save();
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe(changed.replace("Line 296", "Here: Line 296"));
});

test("undo takes back one's own typing, never someone else's", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan });
  const editor = await openEditor(page, path);
  await editor.append(" Mine");
  await editor.save();
  await editor.expectSaved(2);
  await api.save(path, 2, { body: `${plan.replace("Monday", "Friday")} Mine` });
  await editor.expectSaved(3);
  for (let times = 0; times < 8; times++) await editor.body.press("ControlOrMeta+z");
  await editor.expectText(plan.replace("Monday", "Friday"));
});

test("the sidebar follows new, renamed and deleted items @postgres", async ({ page, api }) => {
  const folder = newFolder();
  const { sidebar } = await openEditor(page, (await api.create("documents", { folder })).path);
  const { path } = await api.create("articles", { title: "Live one", folder });
  await expect(sidebar.getByRole("link", { name: "Live one" })).toBeVisible();
  await api.save(path, 1, { title: "Live two" });
  await expect(sidebar.getByRole("link", { name: /^Live/ })).toHaveText(["Live two"]);
  await api.delete(path, ifMatch(2));
  await expect(sidebar.getByRole("link", { name: /^Live/ })).toHaveCount(0);
});

test("an item is asked for when its link is pressed, and a save before the release is not missed", async ({
  page,
  api,
}) => {
  const folder = newFolder();
  const { path } = await api.create("documents", { title: "Pressed", body: "Old", folder });
  const editor = await openEditor(page, (await api.create("documents", { folder })).path);
  await editor.sidebar.getByRole("link", { name: "Pressed" }).hover();
  await Promise.all([page.waitForResponse(`**${path}`), page.mouse.down()]);
  await api.save(path, 1, { title: "Pressed and saved", body: "New" });
  await expect(editor.sidebar.getByRole("link", { name: "Pressed and saved" })).toBeVisible();
  await page.mouse.up();
  await editor.expectText("New");
});

test("a read from before an item was left is not reused on coming back", async ({ page, api }) => {
  const folder = newFolder();
  const article = await api.create("articles", { title: "Left", folder });
  const other = await api.create("documents", { folder });
  const editor = await openEditor(page, other.path);
  const link = (name) => editor.sidebar.getByRole("link", { name, exact: true });
  async function untilFeedIsLevel(title) {
    await api.create("documents", { title, folder });
    await expect(link(title)).toBeVisible();
  }
  await untilFeedIsLevel("Elsewhere");
  const held = new Promise((resolve) =>
    page.route("**/publication", async (route) => resolve({ route, response: await route.fetch() }), { times: 1 }),
  );
  await link("Left").click();
  const { route, response } = await held;
  await link("Elsewhere").click();
  await expect(editor.title).toHaveValue("Elsewhere");
  await api.put(`${article.path}/publication`, { version: 1 });
  await untilFeedIsLevel("After publishing");
  await link("Left").click();
  await expect(editor.title).toHaveValue("Left");
  await route.fulfill({ response });
  await expect(editor.button("Published")).toBeVisible();
});

test("unsaved text is left alone, and a newer version is offered with a forecast @postgres", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan });
  const editor = await openEditor(page, path);
  await editor.replace("noon", "one");
  await api.save(path, 1, { body: plan.replace("Monday", "Friday") });
  await expect(page.getByText("merges cleanly with your edits")).toBeVisible();
  await editor.expectText(plan.replace("noon", "one"));
  await editor.replace("Monday", "Tuesday");
  await expect(page.getByText("overlaps your edits in 1 place")).toBeVisible();
  await editor.replace("Tuesday", "Monday");
  await editor.button("Bring it in").press("Enter");
  await expect(editor.body).toBeFocused();
  await editor.expectText(plan.replace("noon", "one").replace("Monday", "Friday"));
  await editor.save();
  await editor.expectSaved(3);
});

test.describe("with no change stream", () => {
  test.beforeEach(({ context }) => context.route("**/changes*", (route) => route.abort()));

  /** Focuses the window until that leads to `outcome`; SWR heeds it only every few seconds. */
  const refocusUntil = (page, outcome) =>
    expect(async () => {
      await page.evaluate(() => dispatchEvent(new Event("focus")));
      await outcome({ timeout: 500 });
    }).toPass();

  test("fetching again gives the new version, not a cached one", async ({ page, api }) => {
    const { path } = await api.create();
    const editor = await openEditor(page, path);
    await expect(editor.status).toHaveText("Saved as version 1 · Reconnecting…");
    await api.save(path, 1, { body: "Newer" });
    await refocusUntil(page, (options) => expect(editor.body).toHaveText("Newer", options));
  });

  test("regaining focus leaves unsaved text and its base untouched", async ({ page, api }) => {
    const { path } = await api.create();
    const editor = await openEditor(page, path);
    await editor.body.fill("Mine");
    await api.save(path, 1, { body: "Theirs" });
    await refocusUntil(page, (options) => expect(page.getByText("Version 2 was saved")).toBeVisible(options));
    await editor.expectText("Mine");
    await editor.save();
    await expect(editor.dialog).toContainText("while you were editing version 1");
    expect((await api.get(path)).body.body).toBe("Theirs");
  });
});

test("each editor sees who else is there, and who has unsaved edits @postgres", async ({ page, secondTab, api }) => {
  const { path } = await api.create();
  const [, other] = await Promise.all([openEditor(page, path), openEditor(secondTab, path)]);
  const visitors = page.getByRole("list", { name: "Also here" });
  await expect(visitors).toHaveText("Another tab has this open");
  await other.append("!");
  await expect(visitors).toHaveText("Another tab has unsaved edits");
  await other.sidebar.getByRole("link", { name: "Keepboth" }).click();
  await expect(visitors).toBeHidden();
});

test("an editor whose leaving was not heard is not taken for another tab @postgres", async ({ page, api }) => {
  const { path } = await api.create();
  const unsaved = async () => (await api.get(`${path}/presence`)).body.items.map((visitor) => visitor.unsaved);
  const editor = await openEditor(page, path);
  await editor.append("!");
  await expect.poll(unsaved).toEqual([true]);
  const [gone] = (await api.get(`${path}/presence`)).body.items;
  // As in an outage, nothing that this page sends from here on arrives.
  await page.evaluate(() => Object.assign(window, { fetch: () => Promise.reject(new TypeError()) }));
  await reload(page);
  await expect.poll(async () => (await api.get(`${path}/presence`)).text).not.toContain(gone.editor);
  await expect.poll(unsaved).toEqual([true]);
  await expect(page.getByRole("list", { name: "Also here" })).toBeHidden();
});

test("ten tabs share one stream, and outlive its tab", async ({ context, api }) => {
  // As on a plain-HTTP origin other than localhost.
  await context.addInitScript(() => {
    delete Navigator.prototype.locks;
    delete Crypto.prototype.randomUUID;
  });
  const { path } = await api.create();
  const editors = [];
  for (let tab = 0; tab < 10; tab++) editors.push(await openEditor(await context.newPage(), path));
  for (const [index, editor] of editors.entries()) {
    await editor.expectSaved(index + 1);
    await editor.append(` ${index}`);
    await editor.save();
  }
  for (const editor of editors) await editor.expectSaved(11);
  await editors.shift().page.close();
  await api.save(path, 11, { body: "After the first tab closed" });
  for (const editor of editors) await editor.expectText("After the first tab closed");
});

test("another tab takes the stream over from one that is frozen", async ({ page, context, api }) => {
  const { path } = await api.create();
  const holder = await context.newPage();
  await Promise.all([holder.waitForResponse(/changes.*presence/), openEditor(holder, path)]);
  const editor = await openEditor(page, path);
  const devtools = await context.newCDPSession(holder);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await api.save(path, 1, { body: "While it was frozen" });
  await editor.expectText("While it was frozen");
  await devtools.send("Debugger.disable");
  await api.save(path, 2, { body: "After the thaw" });
  for (const each of [editor, editorOn(holder)]) await each.expectText("After the thaw");
});
