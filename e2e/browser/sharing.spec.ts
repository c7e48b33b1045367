import { expect } from "../support/fixtures";
import { share } from "../support/team";
import { editorOn, expectAccessible, plan } from "./editor-page";
import { press, test } from "./team-page";

const pathIn = (page) => new URL(page.url()).pathname.replace("/edit", "");

async function expectReadOnly(editor, text) {
  await expect(editor.status).toContainText("View only");
  await expect(editor.title).not.toBeEditable();
  await editor.append("typed");
  await editor.expectText(text);
  await expect(editor.button(/^(Save|Delete|Share|Publish)$/)).toHaveCount(0);
}

test("presence and the conflict dialog name people @postgres", async ({ page, secondTab, team }) => {
  const { path } = await team.admin.session.create("documents", { body: plan });
  const mine = await team.edit(page, team.admin, path);
  const theirs = await team.edit(secondTab, await team.invite("Writer"), path);
  await mine.replace("Monday", "Tuesday");
  await theirs.replace("Monday", "Friday");
  await expect(page.getByRole("list", { name: "Also here" })).toHaveText("Writer has unsaved edits");
  await theirs.save();
  await theirs.expectSaved(2);
  await mine.save();
  await expect(mine.dialog).toContainText("Writer saved version 2");
  await expect(mine.dialog).toContainText("Writer’s edit");
});

test("a viewer reads and follows, and may write as soon as they are an editor @postgres", async ({ page, team }) => {
  const viewer = await team.invite("Reader", "viewer");
  const { path } = await team.admin.session.create("articles");
  const editor = await team.edit(page, viewer, `${path}?source`);
  await expectReadOnly(editor, "World");
  await expect(editor.button(/^(New|Import)/)).toHaveCount(0);
  await expectAccessible(page);
  await team.admin.session.save(path, 1, { body: "Newer" });
  await editor.expectText("Newer");
  await team.admin.session.patch(`/people/${viewer.id}`, { role: "editor" });
  await expect(editor.button("New article")).toBeVisible();
  await editor.expectSaved(2);
  await editor.append("!");
  await editor.save();
  await editor.expectSaved(3);
});

test("a private item is shared to view, then to edit, then no longer @postgres", async ({ page, secondTab, team }) => {
  const writer = await team.invite("Writer");
  await team.visit(page, team.admin, "/");
  const owner = editorOn(page);
  await press(page, "New private document");
  await owner.title.fill("Salaries");
  await owner.body.fill("Secret");
  await owner.save();
  await owner.expectSaved(2);
  await team.visit(secondTab, writer, `/edit${pathIn(page)}`);
  const guest = editorOn(secondTab);
  await expect(secondTab.getByText("This document was not found")).toBeVisible();

  await press(page, "Share");
  await page.getByLabel("Person to add").selectOption(writer.id);
  await press(page, "Add");
  await expectAccessible(page);
  await press(page, "Apply");
  await expect(secondTab.getByRole("article")).toHaveText("Secret");
  await secondTab.keyboard.press("ControlOrMeta+e");
  await expectReadOnly(guest, "Secret");
  await press(secondTab, "Access");
  await expect(secondTab.getByRole("list", { name: "People with access" })).toContainText("Can view");
  await press(secondTab, "Close");

  await press(page, "Share");
  await page.getByLabel("Access for Writer").selectOption("Can edit");
  await press(page, "Apply");
  await guest.expectSaved(2);
  await guest.append(" shared");
  await guest.save();
  await owner.expectText("Secret shared");

  await press(page, "Share");
  await press(page, "Remove Writer");
  await press(page, "Apply");
  await expect(secondTab.getByRole("heading", { name: "You no longer have access" })).toBeVisible();
  await expect(secondTab.locator("main, nav").getByText(/Secret|Salaries/)).toHaveCount(0);
});

test("unsaved text outlives the loss of access, and its copy is private @postgres", async ({ page, team }) => {
  const writer = await team.invite("Writer");
  const { path } = await team.admin.session.create();
  const editor = await team.edit(page, writer, path);
  await editor.append(" of mine");
  await share(team.admin.session, path, { visibility: "private", people: [{ id: writer.id, access: "view" }] });
  await expect(page.getByText("You can no longer edit this document. Your unsaved text is still here.")).toBeVisible();
  await share(team.admin.session, path, { people: [] });
  await expect(editor.status).toHaveText("No access, with unsaved changes");
  await expect(editor.button("Restore")).toBeHidden();
  await press(page, "Keep as a copy");
  await editor.expectSaved(1);
  expect((await writer.session.get(pathIn(page))).body.body).toBe("World of mine");
  expect((await team.admin.session.get(pathIn(page))).status).toBe(404);
});

test("a lost item leaves the sidebar on the feed's word, and returns with its unsaved text", async ({ page, team }) => {
  const { session } = team.admin;
  const { path } = await session.create("documents", { title: "Plans" });
  const streaming = page.waitForResponse(/changes.*presence/);
  const editor = await team.edit(page, await team.invite("Writer"), path);
  await streaming;
  await editor.append(" of mine");
  // Without a reconnection, nothing is read anew on that account.
  await page.route("**/changes*", (route) => route.abort());
  await share(session, path, { visibility: "private" });
  await expect(editor.sidebar.getByRole("tree").getByRole("link")).toHaveCount(0);
  await expect(editor.status).toContainText("No access, with unsaved changes");
  await page.unroute("**/changes*");
  await share(session, path, { visibility: "team" });
  await expect(editor.sidebar.getByRole("tree").getByRole("link")).toHaveText(["Plans"]);
  await editor.save();
  await editor.expectSaved(2);
  await editor.expectText("World of mine");
});

test("sharing that changed while the dialog was open is shown, not overwritten", async ({ page, team }) => {
  const writer = await team.invite("Writer");
  await team.visit(page, team.admin, "/");
  await page.getByLabel("Keep it private").check();
  await press(page, "Start a document");
  await press(page, "Share");
  await page.getByRole("radio", { name: /^Team/ }).check();
  await share(team.admin.session, pathIn(page), { people: [{ id: writer.id, access: "edit" }] });
  await press(page, "Apply");
  await expect(page.getByText("Someone changed the sharing meanwhile")).toBeVisible();
  await expect(page.getByLabel("Access for Writer")).toHaveValue("edit");
  expect((await writer.session.get(`${pathIn(page)}/sharing`)).body.visibility).toBe("private");
});
