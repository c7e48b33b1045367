import { test as base, expect } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { editorOn, expectAccessible, hold, openEditor } from "./editor-page";

// The page lists every deleted item, so each test starts with none.
const test = base.extend<{ server }>({
  server: async ({ workspace }, use) => use(await workspace.serve()),
  api: ({ server }, use) => use(server.api),
  baseURL: ({ server }, use) => use(server.url),
});

async function trashed(api, fields, collection = "documents") {
  const { path } = await api.create(collection, fields);
  await api.delete(path, ifMatch(1));
  return path;
}

function trashOn(page) {
  const question = page.getByRole("dialog", { name: "Delete forever?" });
  return {
    rows: page.getByRole("main").getByRole("listitem"),
    button: (name) => page.getByRole("main").getByRole("button", { name }),
    notifications: page.getByRole("region", { name: "Notifications" }),
    question,
    confirm: () => question.getByRole("button", { name: "Delete forever" }).click(),
  };
}

async function openTrash(page) {
  await page.goto("/trash");
  return trashOn(page);
}

test("a deleted item can be found, read and restored", async ({ page, api }) => {
  const { path } = await api.create("articles", { title: "Launch", body: "## Plans\n\nWe *will* launch." });
  const editor = await openEditor(page, path);
  await editor.button("Delete").click();
  await expect(page).toHaveURL("/");
  await editor.sidebar.getByRole("link", { name: "Trash" }).click();
  const trash = trashOn(page);
  await expect(page).toHaveTitle("Trash · Keepboth");
  await expect(trash.rows).toHaveText([/Launch Deleted just now/]);
  await expectAccessible(page);
  await trash.button("Launch").click();
  const view = page.getByRole("dialog", { name: "Launch" });
  await expect(view.getByRole("heading", { name: "Plans" })).toBeVisible();
  await expectAccessible(page);
  await view.getByRole("button", { name: "Restore" }).click();
  await expect(page.getByRole("heading", { name: "The trash is empty" })).toBeVisible();
  await expect(editor.sidebar.getByRole("link", { name: "Launch" })).toBeVisible();
  await trash.notifications.getByRole("button", { name: "Open" }).click();
  await editorOn(page).expectSaved(3);
});

test("a slow deletion leaves the person where they went meanwhile", async ({ page, api }) => {
  const { path } = await api.create("documents", { title: "Old" });
  const editor = await openEditor(page, path);
  const [answer, showTrash] = [await hold(page, `**${path}`), await hold(page, "**/trash?_rsc=*")];
  await editor.button("Delete").click();
  await editor.sidebar.getByRole("link", { name: "Trash" }).click();
  answer();
  await expect(trashOn(page).notifications).toContainText("Moved “Old” to the trash.");
  showTrash();
  await expect(trashOn(page).rows).toContainText(["Old"]);
  await expect(page).toHaveURL("/trash");
});

test("deleting forever asks first, and names the version that was seen", async ({ page, api }) => {
  const path = await trashed(api, { title: "Old" });
  const trash = await openTrash(page);
  await trash.button("Delete forever").click();
  await expect(trash.question.getByRole("button", { name: "Cancel" })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(trash.question).toBeHidden();
  expect((await api.get(`${path}/versions`)).status).toBe(200);

  await trash.button("Delete forever").click();
  const [request] = await Promise.all([page.waitForRequest("**/forever"), trash.confirm()]);
  expect(request.headers()["if-match"]).toBe('"v2"');
  await expect(page.getByRole("heading", { name: "The trash is empty" })).toBeVisible();
  expect((await api.get(`${path}/versions`)).status).toBe(404);
});

test("an item that was restored during the question is not erased", async ({ page, api }) => {
  const path = await trashed(api, { title: "Old" });
  const trash = await openTrash(page);
  await trash.button("Delete forever").click();
  await api.post(`${path}/restore`, {}, ifMatch(2));
  await trash.confirm();
  await expect(trash.notifications).toContainText("“Old” was not deleted. Someone has taken it out of the trash.");
  expect((await api.get(path)).body).toMatchObject({ version: 3, body: "World" });
});

test("an item that was edited and deleted again is shown before it can be erased", async ({ page, api }) => {
  const path = await trashed(api, { title: "Old" });
  const trash = await openTrash(page);
  await trash.button("Delete forever").click();
  await api.post(`${path}/restore`, {}, ifMatch(2));
  await api.save(path, 3, { body: "Unseen work" });
  await api.delete(path, ifMatch(4));
  await trash.confirm();
  const view = page.getByRole("dialog", { name: "Old" });
  await expect(view.getByRole("alert")).toContainText("“Old” was not deleted");
  await expect(view).toContainText("Unseen work");
  expect((await api.get(`${path}/versions`)).body.items).toHaveLength(5);
  await view.getByRole("button", { name: "Delete forever" }).click();
  await trash.confirm();
  await expect(trash.notifications).toContainText("Deleted “Old” forever.");
});

test("the list is paged, and follows what others do @postgres", async ({ page, api }) => {
  for (let number = 1; number <= 52; number++) await trashed(api, { title: `Item ${number}` });
  const trash = await openTrash(page);
  await expect(trash.rows).toHaveCount(50);
  await trash.button("Show more documents").click();
  await expect(trash.rows).toHaveCount(52);
  await api.post("/documents/1/restore", {}, ifMatch(2));
  await expect(trash.rows).toHaveCount(51);
  await api.delete("/documents/2/forever", ifMatch(2));
  await expect(trash.rows).toHaveCount(50);
  await trashed(api, { title: "Latest" }, "articles");
  await expect(trash.rows.last()).toContainText("Latest");
});

test("markup in a deleted item stays inert", async ({ page, api }) => {
  const title = "<script>window.ran = 1</script>";
  await trashed(api, {
    title,
    body: `${title}\n\n<img src=x onerror="window.ran = 1">\n\n[go](javascript:window.ran=1)`,
  });
  await (await openTrash(page)).button(title).click();
  const text = page.getByRole("region", { name: "Text" });
  await expect(text).toContainText(title);
  await text.getByText("go", { exact: true }).click();
  await expect(page.getByRole("dialog").locator("script, img, [href]")).toHaveCount(0);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

test("each person is offered only what they may do", async ({ page, api, workspace }) => {
  const people = {};
  for (const role of ["admin", "editor", "viewer"] as const)
    people[role] = await workspace.addUser(`Example ${role}`, role);
  const [admin, owner] = [await api.signIn(people.admin), await api.signIn(people.editor)];
  await trashed(owner, { title: "For the team" });
  const { path } = await owner.create("documents", { title: "Shared to read", visibility: "private" });
  await owner.put(`${path}/sharing`, { people: [{ id: admin.user.id, access: "view" }] }, { "if-match": '"s1"' });
  await owner.delete(path, ifMatch(1));

  for (const [role, rows, restores, erasures] of [
    ["admin", 2, 1, 1],
    ["editor", 2, 2, 1],
    ["viewer", 1, 0, 0],
  ] as const) {
    await page.request.post("/session", { data: people[role] });
    const trash = await openTrash(page);
    await expect(trash.rows).toHaveText(Array(rows).fill(/Deleted by Example editor/));
    await expect(trash.rows.and(page.locator("[aria-busy=true]"))).toHaveCount(0);
    await expect(trash.button("Restore")).toHaveCount(restores);
    await expect(trash.button("Delete forever")).toHaveCount(erasures);
  }
});
