import { expect, test } from "../support/fixtures";
import { newFolder } from "../support/folders";
import { ifMatch } from "../support/http";
import { editorOn, expectAccessible, onWrite, openEditor, plan, refuse } from "./editor-page";
import { openHistory } from "./history-page";

const friday = plan.replace("Monday", "Friday");
const fridayAtOne = friday.replace("noon", "one");

async function withVersions(api, bodies, collection = "documents") {
  const { path } = await api.create(collection, { title: "Plan", body: bodies[0] });
  for (const [index, body] of bodies.slice(1).entries()) await api.save(path, index + 1, { body });
  return path;
}

test("compares any two versions by words, inline or side by side", async ({ page, api }) => {
  const editor = await openEditor(page, await withVersions(api, [plan, friday, fridayAtOne]));
  const history = await openHistory(editor);
  await expect(history.versions).toHaveText([/^Version 3 Current .*Edited/, /^Version 2/, /^Version 1 .*Created/]);
  await history.expectMarked(["noon"], ["one"]);
  await expect(history.changes.getByRole("insertion")).toHaveCSS("text-decoration-line", "underline");
  await expect(history.changes.getByRole("deletion")).toHaveCSS("text-decoration-line", "line-through");
  await expectAccessible(page);

  await history.versions.first().press("ArrowDown");
  await expect(history.versions.nth(1)).toBeFocused();
  await history.expectMarked(["Monday"], ["Friday"]);
  await history.select(1);
  await history.panel.getByLabel("Compare with").selectOption("3");
  await history.button("Side by side").click();
  await history.expectMarked(["Monday", "noon"], ["Friday", "one"]);
  const [old, now] = await Promise.all(["del", "ins"].map((tag) => history.changes.locator(tag).first().boundingBox()));
  expect([now.y, now.x > old.x + 200]).toEqual([old.y, true]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(editor.button("History")).toBeFocused();
});

test("pages through a long history, and hears of new versions @postgres", async ({ page, api }) => {
  const path = await withVersions(
    api,
    Array.from({ length: 105 }, (_, index) => `Count ${index + 1}`),
  );
  const history = await openHistory(await openEditor(page, path));
  await expect(history.versions).toHaveCount(50);
  await history.select(56);
  await history.expectMarked(["55"], ["56"]);
  await history.button("Show older versions").click();
  await expect(history.versions).toHaveCount(105);
  await api.save(path, 105, { body: "Later" });
  await expect(history.versions).toHaveCount(106);
  await history.expectMarked(["55"], ["56"]);
});

for (const collection of ["documents", "articles"]) {
  test(`${collection}: undo takes one change out, and restore brings a version back`, async ({ page, api }) => {
    const path = await withVersions(api, [plan, friday, fridayAtOne], collection);
    const editor = await openEditor(page, path);
    const history = await openHistory(editor);
    await history.select(2);
    await history.button("Undo this change").click();
    await history.expectMarked(["Friday"], ["Monday"]);
    await history.button("Undo as version 4").click();
    await expect(history.panel).toContainText("Saved as version 4");
    expect((await api.get(path)).body).toMatchObject({ version: 4, body: plan.replace("noon", "one") });

    await history.select(2);
    await history.button("Undo this change").click();
    await expect(history.panel).toContainText("Nothing would change");
    await expect(history.button("Undo as version 5")).toBeDisabled();
    await page.keyboard.press("Escape");
    await history.button("Restore this version").click();
    await history.button("Restore as version 5").click();
    await expect(history.versions.first()).toHaveText(/^Version 5 .*Restored from version 2/);
    await expect(history.versions.nth(1)).toHaveText(/^Version 4 .*Undid version 2/);
    await history.button("Close").click();
    await editor.expectText(friday);
    await editor.expectSaved(5);
  });
}

test("says which version moved the item", async ({ page, api }) => {
  const folder = newFolder();
  const { path } = await api.create("documents", { title: "Plan", body: plan, folder });
  await api.save(path, 1, { folder: `${folder}/old` });
  const history = await openHistory(await openEditor(page, path));
  await expect(history.versions.first()).toContainText(`Moved from ${folder}/Plan.md to ${folder}/old/Plan.md`);
});

test("an undo that overlaps a later edit waits for a choice", async ({ page, api }) => {
  const path = await withVersions(api, [plan, fridayAtOne, fridayAtOne.replace("Friday", "Sunday")]);
  const history = await openHistory(await openEditor(page, path));
  await history.select(2);
  await history.button("Undo this change").click();
  await expect(history.panel).toContainText("Later edits touch it in 1 place");
  await expect(history.button("Undo as version 4")).toBeDisabled();
  await expectAccessible(page);
  await history.button("Keep theirs").click();
  await history.expectMarked(["one"], ["noon"]);
  await history.button("Keep mine").click();
  await history.expectMarked(["Sunday", "one"], ["Monday", "noon"]);
  await history.button("Edit by hand").click();
  const wording = history.panel.getByLabel("Your wording");
  await wording.fill((await wording.inputValue()).replace("Monday", "Saturday"));
  await page.keyboard.press("Escape");
  await history.button("Undo this change").click();
  await expect(wording).toHaveValue(/Saturday/);
  await expect(history.button("Keep both")).toBeVisible();
  await history.button("Undo as version 4").click();
  await expect(history.panel).toContainText("Saved as version 4");
  expect((await api.get(path)).body.body).toBe(plan.replace("Monday", "Saturday"));
});

for (const [verb, version, start, result] of [
  ["Restore", 1, "Restore this version", plan],
  ["Undo", 2, "Undo this change", plan.replace("noon", "one")],
] as const) {
  test(`${verb} is refused when a version arrives meanwhile, and shows it first`, async ({ page, api }) => {
    const path = await withVersions(api, [plan, friday]);
    const history = await openHistory(await openEditor(page, path));
    await history.select(version);
    await history.button(start).click();
    await history.expectMarked(["Friday"], ["Monday"]);
    await api.save(path, 2, { body: fridayAtOne });
    await history.button(`${verb} as version 3`).click();
    await expect(history.panel.getByRole("alert")).toContainText(/Version 3 was saved elsewhere.*nothing was written/);
    expect((await api.get(path)).body).toMatchObject({ version: 3, body: fridayAtOne });
    await expect(history.changes.getByRole("deletion")).toHaveText(verb === "Undo" ? ["Friday"] : ["Friday", "one"]);
    await history.button(`${verb} as version 4`).click();
    await expect(history.panel).toContainText("Saved as version 4");
    expect((await api.get(path)).body.body).toBe(result);
  });
}

test("a restore that fails, or meets the trash, says so and writes nothing", async ({ page, api }) => {
  const path = await withVersions(api, [plan, friday]);
  const history = await openHistory(await openEditor(page, path));
  await history.select(1);
  await history.button("Restore this version").click();
  await onWrite(page, `${path}/restore`, refuse(503, "unavailable", "The database is busy."), 1);
  await history.button("Restore as version 3").click();
  await expect(history.panel.getByRole("alert")).toContainText("The database is busy.");
  await api.delete(path, ifMatch(2));
  await history.button("Restore as version 3").click();
  await expect(history.panel.getByRole("alert")).toContainText("moved to the trash meanwhile");
  expect((await api.get(`${path}/versions`)).body.items[0]).toMatchObject({ version: 3, action: "trashed" });
});

test("a restore from the trash says so, and a double click restores nothing unseen", async ({ page, api }) => {
  const path = await withVersions(api, [plan, friday]);
  await api.delete(path, ifMatch(2));
  await api.post(`${path}/restore`, {}, ifMatch(3));
  const history = await openHistory(await openEditor(page, path));
  await expect(history.versions.first()).toContainText("Restored from the trash");
  await history.select(1);
  await history.button("Restore this version").click();
  await history.expectMarked(["Friday"], ["Monday"]);
  await history.button("Restore as version 5").dispatchEvent("click", { detail: 2 });
  await history.button("Cancel").click();
  expect((await api.get(path)).body.version).toBe(4);
});

test("unsaved text outlives a restore, and is merged with it", async ({ page, api }) => {
  const path = await withVersions(api, [plan, friday]);
  const editor = await openEditor(page, path);
  await editor.replace("noon", "one");
  const history = await openHistory(editor);
  await expect(history.panel).toContainText("Your unsaved edits are not in the history");
  await history.select(1);
  await history.button("Restore this version").click();
  await history.button("Restore as version 3").click();
  await expect(history.panel).toContainText("Saved as version 3");
  await history.button("Close").click();
  await editor.expectText(fridayAtOne);
  await editor.button("Bring it in").click();
  await editor.expectText(plan.replace("noon", "one"));
  await editor.save();
  await editor.expectSaved(4);
});

test("a 1 MB document draws only the rows in view, down to its last change", async ({ page, api }) => {
  const before = Array.from({ length: 20_000 }, (_, index) => `Line ${index} of a rather long document, as it was.\n`);
  const after = before.map((line, index) => (index % 10 === 9 ? line.replace("was", `is${index}`) : line));
  const history = await openHistory(await openEditor(page, await withVersions(api, [before.join(""), after.join("")])));
  await expect(history.changes.getByRole("insertion").first()).toHaveText("is9");
  expect(await history.changes.getByRole("insertion").count()).toBeLessThan(40);
  await history.button("Show 7 unchanged lines").click();
  await expect(history.changes).toContainText("Line 0 of");
  await expect(async () => {
    await history.changes.evaluate((region) => region.scrollTo(0, region.scrollHeight));
    await expect(history.changes.getByText("is19999")).toBeInViewport({ timeout: 500 });
  }).toPass();
});

test("markup in a version stays text", async ({ page, api }) => {
  const markup = '<script>window.ran = 1</script> <img src=x onerror="window.ran = 1"> [go](javascript:window.ran=1)';
  const { path } = await api.create("documents", { title: markup, body: markup });
  const history = await openHistory(await openEditor(page, path));
  await history.expectMarked([], [markup, markup]);
  await expect(history.panel.locator("script, img, a")).toHaveCount(0);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

test("a viewer sees who changed what, and is offered no way to change it", async ({ page, workspace }) => {
  const { api, url } = await workspace.serve();
  const author = await api.signIn(await workspace.addUser("Example Admin", "admin"));
  const path = await withVersions(author, [plan, friday]);
  await page.request.post(`${url}/session`, { data: await workspace.addUser("Example Viewer", "viewer") });
  await page.goto(`${url}/read${path}`);
  const history = await openHistory(editorOn(page));
  await expect(history.versions).toHaveText([/Edited by Example Admin/, /Created by Example Admin/]);
  await history.expectMarked(["Monday"], ["Friday"]);
  await expect(history.panel).toContainText("You can read this history, but not change it");
  await expect(history.button(/Restore|Undo/)).toHaveCount(0);
});
