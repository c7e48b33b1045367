import { test as base, expect } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { editorOn, expectAccessible, openEditor, plan, refuse } from "./editor-page";

// Results depend on every item, so each test starts with none.
const test = base.extend<{ server }>({
  server: async ({ workspace }, use) => use(await workspace.serve()),
  api: ({ server }, use) => use(server.api),
  baseURL: ({ server }, use) => use(server.url),
});

function paletteOn(page) {
  const dialog = page.getByRole("dialog", { name: "Search" });
  return { dialog, field: dialog.getByRole("combobox"), options: dialog.getByRole("option") };
}

async function openPalette(page) {
  await page.goto("/");
  await page.getByRole("button", { name: "Search" }).click();
  return paletteOn(page);
}

test("from the editor, the keyboard alone finds an item and jumps to it", async ({ page, api }) => {
  await api.create("articles", { title: "Opening hours", body: `${"Filler.\n\n".repeat(99)}The **Café** opens.` });
  await api.create("documents", { title: "Cafeteria", body: "" });
  const editor = await openEditor(page, (await api.create("documents", { title: "Plan", body: plan })).path);
  const { dialog, field, options } = paletteOn(page);
  await editor.body.focus();
  await page.keyboard.press("ControlOrMeta+k");
  await expect(options).toHaveText([/^Plan/, /^Cafeteria/, /^Opening hours/]);
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await expect(editor.body).toBeFocused();

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("CAFE");
  await expect(options.locator("mark")).toHaveText(["Cafeteria", "Cafeteria", "Café"]);
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await expect(dialog.getByRole("option", { selected: true })).toContainText("Opening hours");
  await expect(field).toHaveAttribute("aria-activedescendant", await options.last().getAttribute("id"));
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/read/articles/1?find=Caf%C3%A9");
  await expect(page.getByText("The Café opens.")).toBeInViewport();
  await expect(dialog).toBeHidden();
});

test("keys that outrun the code and the results stay out of the document, and Enter waits", async ({ page, api }) => {
  await api.create("documents", { title: "Budget" });
  const editor = await openEditor(page, (await api.create("documents", { title: "Plan", body: plan })).path);
  const held = [];
  await page.route("**/_next/static/**", (route) => void held.push(route));
  await editor.body.focus();
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("budg\n");
  await expect(paletteOn(page).field).toHaveValue("budg");
  await expect(paletteOn(page).dialog).toContainText("Loading…");
  await Promise.all(held.map((route) => route.continue()));
  await page.unroute("**/_next/static/**");
  await expect(editor.title).toHaveValue("Budget");
  await page.goBack();
  await editor.expectText(plan);
  await editor.expectSaved(1);
});

test("a slow answer to earlier words is never shown or opened", async ({ page, api }) => {
  await api.create("documents", { title: "Apple" });
  await api.create("documents", { title: "Banana" });
  const { field, options } = await openPalette(page);
  await page.route("**/search?q=apple*", () => {});
  await Promise.all([page.waitForRequest("**/search?q=apple*"), field.fill("apple")]);
  await field.press("Enter");
  await field.fill("banana");
  await expect(options).toHaveText(["BananaBanana.mdWorld"]);
  await expect(page).toHaveURL("/");
  await options.click();
  await expect(editorOn(page).title).toHaveValue("Banana");
});

test("each search shows the latest saves, and leaves out the trash", async ({ page, api }) => {
  const { path } = await api.create("documents", { title: "Notes", body: "before" });
  const { dialog, field, options } = await openPalette(page);
  await field.fill("東京");
  await expect(dialog).toContainText("Nothing matches “東京”");
  await expectAccessible(page);
  await api.save(path, 1, { body: "明日は東京で会議" });
  await field.fill("会議");
  await expect(options.locator("mark")).toHaveText(["会議"]);
  await field.fill("東京");
  await expect(options.locator("mark")).toHaveText(["東京"]);
  await api.delete(path, ifMatch(2));
  await field.fill("会議");
  await expect(dialog).toContainText("Nothing matches “会議”");
});

test("markup in titles, snippets and the query stays text", async ({ page, api }) => {
  const title = "<script>window.ran = 1</script>";
  const code = '<img src=x onerror="window.ran = 1"> [script](javascript:window.ran=1)';
  const path = "script.md";
  await api.create("documents", { title, path, body: `\`${code}\`` });
  const { dialog, field, options } = await openPalette(page);
  await field.fill("<script>");
  await expect(options).toHaveText([title + path + code]);
  await expect(dialog.locator('script, img, [href^="javascript"]')).toHaveCount(0);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

test("more results come as the list is scrolled", async ({ page, api }) => {
  const create = (_, index) => ({ op: "create", collection: "documents", title: `Minutes ${index}`, body: "Text" });
  await api.post("/batch", { operations: Array.from({ length: 30 }, create) });
  const { field, options } = await openPalette(page);
  await field.fill("minutes");
  await expect(options).toHaveCount(20);
  for (let step = 0; step < 19; step++) await field.press("ArrowDown");
  await expect(options).toHaveCount(30);
  await expect(options.last()).toContainText("Minutes 0");
});

test("a failed search says why, and can be tried again", async ({ page, api }) => {
  await api.create("documents", { title: "Budget" });
  const { dialog, field, options } = await openPalette(page);
  await page.route("**/search?*", refuse(503, "unavailable", "The database is busy."), { times: 1 });
  await field.fill("budget");
  await expect(dialog.getByRole("alert")).toContainText("The database is busy.");
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(options).toHaveText([/^Budget/]);
});

test("on a phone, search opens from the drawer and leads back to the open item", async ({ page, api }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const editor = await openEditor(page, (await api.create("documents", { title: "Plan" })).path);
  await editor.button("Open sidebar").click();
  await editor.button("Search").click();
  await page.keyboard.type("plan\n");
  await expect(page.getByRole("dialog", { includeHidden: true })).toHaveCount(0);
  await expect(editor.title).toHaveValue("Plan");
});

test("closing the search gives the caret back, also after a conflict", async ({ page, api }) => {
  const { path } = await api.create();
  const editor = await openEditor(page, path);
  await editor.body.fill("Mine");
  await api.save(path, 1, { body: "Theirs" });
  for (const field of [editor.title, editor.title, editor.body, editor.body]) {
    await editor.save();
    await editor.button("Cancel").click();
    await expect(editor.button("Save")).toBeFocused();
    await field.focus();
    for (const keys of ["ControlOrMeta+k", "Escape", "End", "!"]) await page.keyboard.press(keys);
  }
  await expect(editor.title).toHaveValue("Hello!!");
  await editor.expectText("Mine!!");
});

test("a double click on Search leaves it open", async ({ page }) => {
  const { dialog, field } = await openPalette(page);
  await field.press("Escape");
  await expect(dialog).toBeHidden();
  await page.getByRole("button", { name: "Search" }).dblclick({ delay: 80 });
  await expect(field).toBeFocused();
});
