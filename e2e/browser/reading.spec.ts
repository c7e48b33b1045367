import { expect } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { share } from "../support/team";
import { editorOn, expectAccessible, onWrite, plan, refuse } from "./editor-page";
import { press, test } from "./team-page";
import { newFolder, treeOn } from "./tree-page";

const section = (n) => `## Part ${n}\n\n${`Words of part ${n}, which go on and on.\n\n`.repeat(12)}`;
const folded = "<details><summary>Small print</summary>\n\nThe **spare** key is under the mat.\n\n</details>\n";
const long = Array.from({ length: 12 }, (_, n) => section(n + 1)).join("") + folded;

const headingOn = (page, name) => page.getByRole("article").getByRole("heading", { name, exact: true });
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

async function choose(page, name) {
  await press(page, "More actions");
  await page.getByRole("menuitem", { name }).click();
}

test("the place is kept through jumps, Back, a reload, another's save and a switch to the editor @postgres", async ({
  page,
  api,
  baseURL,
}) => {
  const folder = newFolder();
  const other = await api.create("documents", { folder, title: "Other page", body: "Elsewhere." });
  const body = `[To nine](#part-9)\n\n${long}`.replace("## Part 9\n", `$&[Away](${baseURL}/read${other.path})\n\n`);
  const { path } = await api.create("documents", { folder, title: "Long read", body });
  await page.goto(`/read${path}#part-5`);
  await expect(headingOn(page, "Part 5")).toBeInViewport();
  const outline = page.getByRole("navigation", { name: "Outline" });
  await expect(outline.locator("[aria-current]")).toHaveText("Part 5");
  await expectAccessible(page);

  await page.getByRole("link", { name: "To nine" }).click();
  await expect(headingOn(page, "Part 9")).toBeInViewport();
  await expect(outline.locator("[aria-current]")).toHaveText("Part 9");
  const nine = headingOn(page, "Part 9");
  const jumpedTo = await topOf(nine);
  await page.mouse.move(600, 400);
  await page.mouse.wheel(0, -120);
  const top = jumpedTo + 120;
  await expect.poll(() => topOf(nine)).toBe(top);
  await page.goBack();
  await expect(page.getByRole("link", { name: "To nine" })).toBeInViewport();
  await page.goForward();
  await expect.poll(() => topOf(nine)).toBe(top);
  await page.getByRole("link", { name: "Away" }).click();
  await expect(page.getByRole("article")).toHaveText("Elsewhere.");
  await page.goBack();
  await expect.poll(() => topOf(nine)).toBe(top);
  await page.reload();
  await expect.poll(() => topOf(nine)).toBe(top);
  await api.save(path, 1, { body: `${section(0)}${body}` });
  await expect(page.getByRole("status")).toHaveText("Version 2");
  await expect.poll(() => topOf(nine)).toBe(top);

  await outline.getByRole("link", { name: "Part 7" }).click();
  await page.keyboard.press("e");
  const editor = editorOn(page);
  await expect(editor.body.getByText("## Part 7")).toBeInViewport();
  await expect(editor.body).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type(" draft");
  await page.keyboard.press("ControlOrMeta+e");
  await expect(headingOn(page, "Part 7")).toBeInViewport();
  await expect(page.getByText("You have a draft with unsaved edits.")).toBeVisible();
  await press(page, "Continue writing");
  await expect(editor.body.getByText("## Part 7 draft")).toBeInViewport();
  await editor.save();
  await editor.expectSaved(3);

  await press(page, "Read");
  await page.goto("/");
  await page.getByRole("region", { name: "Recently changed" }).getByRole("link", { name: "Other page" }).click();
  await expect(page.getByRole("article")).toHaveText("Elsewhere.");
  await treeOn(page).row("Long read").click();
  await expect(headingOn(page, "Part 0")).toBeVisible();
  await page.keyboard.press("e");
  await expect(editor.body).toBeFocused();
});

test("a passage is found and marked, on a phone too, and the whole text prints", async ({ page, api }) => {
  const { path } = await api.create("documents", { title: "Long read", body: long, folder: "House/Rules #1" });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(`/read${path}?find=Spare+key`);
  await expect(page.getByText("key is under the mat")).toBeInViewport();
  const marked = () => page.evaluate(() => [...(CSS.highlights.get("found") ?? [])].map(String));
  expect(await marked()).toEqual(["spare key"]);
  await press(page, "Outline");
  await page.getByRole("menuitem", { name: "Part 3" }).click();
  await expect(headingOn(page, "Part 3")).toBeInViewport();
  expect(await marked()).toEqual([]);
  const folder = page.getByRole("navigation", { name: "Breadcrumbs" }).getByRole("link", { name: "Rules #1" });
  await expect(folder).toHaveAttribute("href", "/browse/House/Rules%20%231");
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" }).getByRole("link").first()).toHaveText("Pages");

  await page.setViewportSize({ width: 1280, height: 700 });
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length).toBeGreaterThan(4);
});

test("ticks are saved in order, follow their task into a newer version, and go back if they fail", async ({
  page,
  api,
}) => {
  const { path } = await api.create("documents", { body: "- [ ] Milk\r\n- [ ] Eggs\r\n- [ ] Tea\r\n" });
  const saved = async () => (await api.get(path)).body.body;
  const box = (name) => page.getByRole("checkbox", { name, exact: true });
  const toast = page.getByRole("region", { name: "Notifications" });
  await page.goto(`/read${path}`);

  let resolve: (value?: unknown) => void;
  const clicked = new Promise((settle) => {
    resolve = settle;
  });
  const overtake = (version, body) => async (route) => {
    await clicked;
    await api.save(path, version, { body });
    await route.continue();
  };
  await onWrite(page, path, overtake(1, "- [ ] Jam\r\n- [ ] Milk\r\n- [ ] Eggs\r\n- [ ] Tea\r\n"), 1);
  for (const name of ["Milk", "Eggs", "Tea", "Eggs"]) await box(name).click();
  await expect(page.getByRole("status")).toHaveText("Saving…");
  await expect(box("Eggs")).toBeFocused();
  resolve();
  await expect(page.getByRole("status")).toHaveText("Version 4");
  expect(await saved()).toBe("- [ ] Jam\r\n- [x] Milk\r\n- [ ] Eggs\r\n- [x] Tea\r\n");

  await onWrite(page, path, overtake(4, "- [ ] Ham\n"), 1);
  await box("Jam").click();
  await expect(toast).toContainText("its task was edited meanwhile");
  expect(await saved()).toBe("- [ ] Ham\n");

  await onWrite(page, path, refuse(503, "unavailable", "The database is down."), 1);
  await box("Ham").click();
  await expect(toast).toContainText("was not saved. The database is down.");
  await expect(box("Ham")).not.toBeChecked();

  // One's own tick is no conflict for one's draft.
  await press(page, "Edit");
  const editor = editorOn(page);
  await editor.append("Soon.");
  await press(page, "Read");
  await box("Ham").click();
  await expect(page.getByRole("status")).toHaveText("Version 6");
  await press(page, "Continue writing");
  await editor.save();
  await editor.expectSaved(7);
  expect(await saved()).toBe("- [x] Ham\nSoon.");
});

test("a viewer lands on the text, pins it, and is told what became of it", async ({ page, team }) => {
  const viewer = await team.invite("Vic", "viewer");
  const { session } = team.admin;
  const { path } = await session.create("documents", { title: "Plan", body: "- [ ] Pack", visibility: "private" });
  await share(session, path, { people: [{ id: viewer.id, access: "view" }] });
  await team.visit(page, viewer, `/edit${path}`);
  await expect(page).toHaveURL(`${team.url}/read${path}`);
  await expect(page.getByRole("checkbox")).toBeDisabled();
  await expect(page.getByText("Created by Admin just now")).toBeVisible();
  await choose(page, "View source");
  await editorOn(page).expectText("- [ ] Pack");
  await choose(page, "Pin to Home");

  await page.getByRole("link", { name: "Keepboth" }).click();
  const pinned = page.getByRole("region", { name: "Pinned" }).getByRole("link", { name: "Plan" });
  await expect(pinned).toBeVisible();
  await expectAccessible(page);
  await pinned.click();
  await expect(page.getByRole("article")).toBeVisible();
  await session.delete(path, ifMatch(1));
  await expect(page.getByText("Admin deleted “Plan”")).toBeVisible();
  await expect(page.getByRole("button", { name: "Restore" })).toHaveCount(0);
  await session.post(`${path}/restore`, {}, ifMatch(2));
  await expect(page.getByRole("article")).toBeVisible();
  await share(session, path, { people: [] });
  await expect(page.getByRole("heading", { name: "You no longer have access" })).toBeVisible();
  await page.getByRole("link", { name: "Keepboth" }).click();
  await expect(page.getByRole("heading", { name: "Nothing to read yet" })).toBeVisible();
});

test("a 404 from before a restore does not hide the restored page", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan });
  await api.delete(path, ifMatch(1));
  await page.goto(`/read${path}`);
  await expect(page.getByRole("button", { name: "Restore" })).toBeVisible();
  const held = [];
  await page.route(`**${path}`, async (route) => held.push({ route, response: await route.fetch() }), { times: 1 });
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect.poll(() => held).toHaveLength(1);
  await press(page, "Restore");
  await expect(page.getByRole("article")).toContainText("Monday");
  const [{ route, response }] = held;
  const readAgain = page.waitForResponse((answer) => answer.url().endsWith(path) && answer.status() !== 404);
  await route.fulfill({ response });
  await readAgain;
  await expect(page.getByRole("article")).toContainText("Monday");
});

test("a document comes out of the trash, and is copied to an article beside it", async ({ page, api, client }) => {
  const body = `${plan}\n\n![Chart](chart.svg) ![[chart.svg|20]] ![Logo](logo.svg)`;
  const fields = { title: "Launch", body, path: "Launches/Launch.md", visibility: "private" };
  const { id, path } = await api.create("documents", fields);
  const chart = await client.files.put("Launches/chart.svg", new Blob(["<svg/>"]), {
    item: { collection: "documents", id },
  });
  await client.files.put("Launches/logo.svg", new Blob(["<svg />"]));
  await api.delete(path, ifMatch(1));
  await page.goto(`/read${path}`);
  await press(page, "Restore");
  await choose(page, "Copy to an article");
  await expect(page.getByRole("button", { name: "Publish" })).toBeVisible();
  const copy = new URL(page.url()).pathname.replace("/edit", "");
  const article = (await api.get(copy)).body;
  const respelled = body.replaceAll("chart.svg", "attachments/chart.svg");
  expect(article).toMatchObject({ title: "Launch", body: respelled, path: "Launches/Launch (2).md" });
  const own = "Launches/attachments/chart.svg";
  expect((await client.articles.links(article.id)).map(({ to }) => to.path).sort()).toEqual([
    own,
    own,
    "Launches/logo.svg",
  ]);
  const { items } = await client.files.versions(own).page();
  expect(items).toMatchObject([{ etag: chart.etag, item: { collection: "articles", id: article.id } }]);
  expect((await api.get(`${copy}/sharing`)).body.visibility).toBe("private");
});
