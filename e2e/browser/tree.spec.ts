import { expect } from "../support/fixtures";
import { editorOn, expectAccessible, hold, reload } from "./editor-page";
import { test } from "./team-page";
import { treeOn } from "./tree-page";

/** A workspace with a page at each path, titled as given. */
async function setUp(page, workspace, titles) {
  const { client, url } = await workspace.serve();
  const items = {};
  for (const [path, title] of Object.entries(titles)) items[path] = await client.documents.create({ path, title });
  const stored = async (path) => await client.documents.get(items[path].id);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return { client, url, items, stored, press, ...treeOn(page) };
}

test("the keyboard walks the tree, which reveals what is open and remembers what is expanded", async ({
  page,
  workspace,
}) => {
  const { client, url, items, row, expectRows, press } = await setUp(page, workspace, {
    "guides/ops/a.md": "Deploy",
    "guides/ops/b.md": "deploy",
    "guides/README.md": "All guides",
    "notes/Monday.md": "Monday",
    "Welcome.md": "<b>Welcome</b>",
  });
  await client.files.put("notes/plan.png", new Uint8Array([1]));
  await page.goto(`${url}/edit/documents/${items["guides/ops/b.md"].id}`);
  await expectRows("guides", "  ops", "    Deploy a.md", "    deploy b.md", "  All guides", "notes", "<b>Welcome</b>");
  await expect(row("deploy b.md")).toHaveAttribute("aria-selected", "true");
  await expectAccessible(page);

  await row("deploy b.md").focus();
  for (const [keys, name] of [
    [["ArrowLeft"], "ops"],
    [["ArrowLeft", "ArrowDown"], "All guides"],
    [["End"], "<b>Welcome</b>"],
    [["Home", "ArrowRight"], "ops"],
    [["n", "o", "ArrowRight"], "notes"],
  ]) {
    await press(...keys);
    await expect(row(name)).toBeFocused();
  }
  await expect(row("plan.png").getByRole("link")).toHaveAttribute("href", "/files/notes/plan.png");
  await press("Enter");
  await expect(page).toHaveURL(`${url}/browse/notes`);
  await page.reload();
  await expect(page.getByRole("list", { name: "In this folder" }).getByRole("link")).toHaveText(["Monday", "plan.png"]);
  await expectRows("guides", "  ops", "  All guides", "notes", "  Monday", "  plan.png", "<b>Welcome</b>");
  await expectAccessible(page);

  await row("guides").click();
  await expect(page).toHaveURL(`${url}/read/documents/${items["guides/README.md"].id}`);
  await expect(page.getByRole("heading", { name: "All guides" })).toBeVisible();
  await press("e");
  await expect(editorOn(page).title).toHaveValue("All guides");
  await row("notes").click();
  await page.getByRole("button", { name: "New page" }).click();
  await expect(editorOn(page).title).toBeFocused();
  await expect(row("Untitled")).toHaveAttribute("aria-level", "2");
});

test("a new folder outlasts a reload, and names are mended in place", async ({ page, workspace }) => {
  const { client, url, stored, row, name, choose, expectRows, press, undo } = await setUp(page, workspace, {
    "a.md": "Apples",
    "b.md": "Beans",
  });
  await page.goto(url);
  await page.getByRole("button", { name: "New folder" }).click();
  await name.fill("50% #1?");
  await press("Enter");
  await expect(row("50% #1?")).toBeFocused();
  await page.reload();
  await choose("50% #1?", "New page");
  await expectRows("50% #1?", "  Untitled", "Apples", "Beans");
  await expect(editorOn(page).title).toBeFocused();

  await row("Apples").press("F2");
  await press("x", "Escape");
  await expect(row("Apples")).toBeFocused();
  await press("F2");
  for (const [typed, message] of [
    ["B", "Something is at B.md already"],
    ["..", "must not have . or .."],
    ["x/y", "cannot contain /"],
  ]) {
    await name.fill(typed);
    await press("Enter");
    await expect(page.getByRole("tree").getByRole("alert")).toContainText(message);
    await expect(name).toHaveValue(typed);
  }
  // A save of the text is no obstacle, but a move is told of first.
  await name.fill("c");
  await client.documents.save(await stored("a.md"), { path: "hidden/a.md" });
  await expect(row("hidden")).toBeVisible();
  await press("Enter");
  await expect(page.getByText("“Apples” was moved to hidden/a.md meanwhile.")).toBeVisible();
  await client.documents.save(await stored("a.md"), { body: "Theirs" });
  await press("Enter");
  await expect(row("Apples")).toBeFocused();
  expect(await stored("a.md")).toMatchObject({ path: "c.md", body: "Theirs" });
  await undo();
  await expect.poll(async () => (await stored("a.md")).path).toBe("hidden/a.md");

  await row("50% #1?").click();
  await row("50% #1?").press("F2");
  await name.fill("Plans");
  await press("Enter");
  await expect(page).toHaveURL(`${url}/browse/Plans`);
  await expectRows("hidden", "Plans", "  Untitled", "Beans");
});

test("moves by drag and by dialog are guarded, can be undone, and leave unsaved text alone", async ({
  page,
  workspace,
}) => {
  const { client, url, items, stored, row, choose, expectRows, press, undo } = await setUp(page, workspace, {
    "guides/Deploy.md": "Deploy",
    "old/Notes.md": "Notes",
  });
  await page.goto(`${url}/edit/documents/${items["guides/Deploy.md"].id}`);
  const editor = editorOn(page);
  await editor.append("Unsaved");
  await row("Deploy").dragTo(row("old"));
  await expectRows("old", "  Deploy", "  Notes");
  await undo();
  await expectRows("guides", "  Deploy", "old", "  Notes");

  await row("guides").press("Shift+F10");
  await page.getByRole("menuitem", { name: "Move to…" }).press("Enter");
  const dialog = page.getByRole("dialog", { name: "Move to" });
  await expect(dialog.getByRole("button", { name: "old" })).toBeVisible();
  await expectAccessible(page);
  await client.files.put("guides/map.png", new Uint8Array([1]));
  await press("ArrowDown", "Enter");
  await dialog.getByRole("button", { name: "Move" }).click();
  await expect(dialog).toContainText("“guides” has changed since you looked");
  expect((await stored("guides/Deploy.md")).path).toBe("guides/Deploy.md");
  await dialog.getByRole("button", { name: "Move" }).click();
  await expectRows("old", "  guides", "    Deploy", "    map.png", "  Notes");

  await choose("map.png", "Rename");
  const showNewName = await hold(page, "**/tree?*");
  await page.keyboard.type("chart\n");
  await expect(page.getByRole("region", { name: "Notifications" })).toContainText("Renamed “map.png”");
  // The renamed row comes late, and must leave the focus to a menu that was opened meanwhile.
  await row("Notes").click({ button: "right" });
  await expect(page.getByRole("menu")).toBeFocused();
  showNewName();
  await expect(row("chart.png")).toBeVisible();
  await expect(page.getByRole("menu")).toBeFocused();
  await press("Escape");
  await choose("chart.png", "Delete");
  await editor.button("Delete file").click();
  await expectRows("old", "  guides", "    Deploy", "  Notes");

  await editor.button("More actions").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await expect(page.getByRole("dialog").getByLabel("Name")).toBeFocused();
  await page.keyboard.type("Release\n");
  await expect(editor.button("More actions")).toBeFocused();
  await expect(page.getByRole("main").getByRole("link")).toHaveText(["Pages", "old", "guides"]);
  await reload(page);
  await editor.save();
  await editor.expectSaved(6);
  expect(await stored("guides/Deploy.md")).toMatchObject({ path: "old/guides/Release.md", body: "Unsaved" });

  await editor.button("Delete").click();
  await editor.sidebar.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByText("Was at old/guides/Release.md")).toBeVisible();
});

test("a page and a folder go to the trash from their rows, but for what has changed", async ({ page, workspace }) => {
  const { client, url, stored, choose, expectRows, undo } = await setUp(page, workspace, {
    "old/a.md": "Apples",
    "old/deep/b.md": "Beans",
    "c.md": "Corn",
  });
  await client.files.put("old/map.png", new Uint8Array([1]));
  const [dialog, toast] = [page.getByRole("dialog"), page.getByRole("region", { name: "Notifications" })];
  await page.goto(url);
  await choose("Corn", "Move to trash");
  await expectRows("old");
  await undo();
  await expectRows("old", "Corn");

  async function trashFolder(meanwhile = async () => {}) {
    await choose("old", "Move to trash");
    await expect(dialog).toContainText("2 pages will go to the trash");
    await dialog.getByRole("checkbox", { name: "Also delete its 1 file" }).check();
    await meanwhile();
    await dialog.getByRole("button", { name: "Move to trash" }).click();
  }
  await trashFolder(async () => {
    await expectAccessible(page);
    await client.documents.save(await stored("old/a.md"), { body: "Theirs" });
  });
  await expect(toast).toContainText("Moved 1 page to the trash. 1 page and 1 file stayed.");
  expect((await stored("old/a.md")).body).toBe("Theirs");
  await undo();
  await expect(toast).toContainText("Restored 1 page.");
  await trashFolder();
  await expect(toast).toContainText("Moved 2 pages to the trash. Deleted 1 file.");
  await expectRows("Corn");
  await undo();
  await expect(toast).toContainText("Restored 2 pages.");
  expect((await stored("old/deep/b.md")).path).toBe("old/deep/b.md");
  expect(await client.files.head("old/map.png")).toBeUndefined();
});

test("a long folder is read only where one looks", async ({ page, workspace }) => {
  const { client, url, tree, row, press } = await setUp(page, workspace, {});
  const create = (first) => (_, n) => ({ op: "create", collection: "documents", title: `Note ${first + n}` });
  for (const first of [1, 501, 1001]) await client.batch(Array.from({ length: 500 }, create(first)));
  const reads = [];
  page.on("request", (request) => request.url().includes("/tree") && reads.push(request.url()));
  await page.goto(`${url}/edit/documents/900`);
  await expect(row("Note 900")).toBeInViewport();
  expect(reads.length).toBeLessThan(6);
  async function scrollUp(from, to) {
    for (let number = from; number > to; number -= 10) {
      await row(`Note ${number}`).evaluate((row) => row.scrollIntoView());
      await expect(row(`Note ${number - 10}`)).toBeAttached();
    }
  }
  const release = await hold(page, "**/tree?*cursor=*");
  await scrollUp(900, 820);
  // Rows that come in above must not replace those in view, or a click that has begun on one is lost.
  const [seen, { height }] = [await row("Note 830").elementHandle(), await tree.boundingBox()];
  release();
  await expect.poll(async () => (await tree.boundingBox()).height).toBeGreaterThan(height);
  expect(await seen.evaluate((row) => row.isConnected)).toBe(true);
  await expect(row("Note 830")).toBeInViewport();
  await scrollUp(820, 760);

  await row("Note 900").focus();
  await press("End");
  await expect(row("Note 1500")).toBeFocused();
  await expect(row("Note 1500")).toBeInViewport();
  await client.documents.create({ title: "Note 1450b" });
  await client.documents.create({ title: "Note 1499b" });
  await expect(row("Note 1499b")).toBeInViewport();
  await expect(row("Note 1499")).toBeInViewport();
  await press("Home");
  await expect(row("Note 1")).toBeFocused();
  await page.keyboard.type("Note 555");
  await expect(row("Note 555")).toBeFocused();
  expect(await tree.getByRole("treeitem").count()).toBeLessThan(60);
});

test("a phone moves a page through its menu, and a viewer gets no controls", async ({ page, team }) => {
  const { session } = team.admin;
  const { path } = await session.create("articles", { title: "Launch" });
  await session.create("documents", { title: "Pay", visibility: "private" });
  const { row, expectRows } = treeOn(page);
  await page.setViewportSize({ width: 375, height: 700 });
  await team.visit(page, team.admin, "/");
  await page.getByRole("button", { name: "Open sidebar" }).click();
  await expect(row("Pay Private")).toBeVisible();
  await page.getByRole("button", { name: "Actions" }).first().click();
  await page.getByRole("menuitem", { name: "Move to…" }).click();
  await page.getByRole("textbox", { name: "Folder" }).fill("news/2031/");
  await page.getByRole("button", { name: "Move", exact: true }).click();
  await expectRows("news", "  2031", "    Launch", "Pay");
  expect((await session.get(path)).body.path).toBe("news/2031/Launch.md");

  await page.setViewportSize({ width: 1280, height: 700 });
  await team.visit(page, await team.invite("Reader", "viewer"), "/browse/news/2031");
  await expectRows("news", "  2031");
  await row("news").hover();
  await row("news").press("F2");
  await expect(page.getByRole("button", { name: /^New|Actions/ })).toHaveCount(0);
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await expect(page.locator("[draggable=true]")).toHaveCount(0);
});
