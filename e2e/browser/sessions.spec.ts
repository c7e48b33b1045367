import { expect } from "../support/fixtures";
import { draftsOnHome, expectAccessible, openEditor, reload } from "./editor-page";
import { expectSignedInAs, press, signIn, test } from "./team-page";

/** The admin has typed, and then every session has expired. */
async function expireMidEdit({ page, team, workspace }) {
  const program = team.api.withToken((await team.admin.newToken()).token);
  const { path } = await program.create();
  const editor = await team.edit(page, team.admin, path);
  await editor.append(" of mine");
  await workspace.query(`update sessions set "expiresAt" = '2000-01-01T00:00:00.000Z'`);
  const dialog = page.getByRole("dialog", { name: "Sign in again" });
  return { editor, dialog, path, stored: async () => (await program.get(path)).body };
}

test("a save after the session has expired asks for a sign-in, and then goes through", async ({
  page,
  team,
  workspace,
}) => {
  const { editor, dialog, stored } = await expireMidEdit({ page, team, workspace });
  await editor.save();
  await expect(dialog.getByLabel("Email")).toHaveValue(team.admin.email);
  await expectAccessible(page);
  await press(dialog, "Close");
  await expect(editor.status).toContainText("Not saved: you are signed out");
  await editor.append(", still typing");
  await editor.save();
  await press(page, "Sign in");
  await signIn(dialog, team.admin.email);
  await editor.expectSaved(3);
  expect(await stored()).toMatchObject({ body: "World of mine, still typing", updated_by: "Admin" });
});

test("a reload after the session has expired comes back to the draft", async ({ page, team, workspace }) => {
  const { editor } = await expireMidEdit({ page, team, workspace });
  await reload(page);
  await signIn(page, team.admin.email);
  await editor.expectText("World of mine");
});

test("signing in as someone else neither shows nor saves the draft", async ({ page, team, workspace }) => {
  const other = await team.invite("Other");
  const { editor, dialog, path, stored } = await expireMidEdit({ page, team, workspace });
  await editor.save();
  await signIn(dialog, other.email);
  await expectSignedInAs(page, "Other");
  await editor.expectSaved(1);
  await editor.expectText("World");

  await page.getByRole("link", { name: "Settings" }).click();
  await press(page, "Sign out");
  await expect(page).toHaveURL(/sign-in/);
  expect((await stored()).version).toBe(1);
  await page.goto(`${team.url}/edit${path}`);
  await signIn(page, team.admin.email);
  await editor.expectSaved(2);
  expect(await stored()).toMatchObject({ body: "World of mine", updated_by: "Admin" });
});

test("a tab that has not heard of a change of account cannot save under the new one", async ({
  page,
  context,
  team,
}) => {
  const other = await team.invite("Other");
  const { path } = await team.admin.session.create();
  const editor = await team.edit(page, team.admin, path);
  await editor.append(" of mine");
  await page.route("**/session", (route) => route.abort());
  await team.visit(await context.newPage(), other, "/");
  await editor.save();
  await expect(editor.status).toContainText("Not saved: you are signed out");
  expect((await other.session.get(path)).body.version).toBe(1);
});

test("signing out clears every tab, and keeps their drafts for the return", async ({ page, context, team }) => {
  const { path } = await team.admin.session.create();
  const editor = await team.edit(page, team.admin, path);
  await editor.append(" of mine");
  const settings = await context.newPage();
  await settings.goto(`${team.url}/settings`);
  await expect(settings.getByText("holds 1 unsaved draft")).toBeVisible();
  await press(settings, "Sign out");
  await expect(page).toHaveURL(/sign-in/);
  await signIn(page, team.admin.email);
  await draftsOnHome(page).getByRole("link", { name: "Hello" }).click();
  await editor.expectText("World of mine");
});

test("any action after the session has ended asks for a sign-in, and then happens once", async ({
  page,
  team,
  workspace,
}) => {
  await team.visit(page, team.admin, "/settings");
  await page.getByLabel("Token name").fill("Reports");
  await workspace.query(`update sessions set "expiresAt" = '2000-01-01T00:00:00.000Z'`);
  const dialog = page.getByRole("dialog", { name: "Sign in again" });
  await press(page, "Create token");
  await press(dialog, "Close");
  await expect(page.getByText("You are signed out. Sign in again.").first()).toBeVisible();
  await expect(page.getByText("Bearer")).toBeHidden();

  await press(page, "Create token");
  await signIn(dialog, team.admin.email);
  await expect(page.getByRole("textbox", { name: "New token" })).toBeVisible();
  expect(await workspace.query("select name from tokens")).toEqual([{ name: "Reports" }]);
});

test("neither an open tab nor the browser's cache crosses into another workspace", async ({
  page,
  context,
  workspace,
  newWorkspace,
}) => {
  const first = await workspace.serve();
  const { path } = await first.api.create("documents", { body: "Of the first" });
  const editor = await openEditor(page, path, first.url);
  await page.evaluate((path) => fetch(path).then((answer) => answer.text()), path);
  await editor.append(", and mine");
  await first.stop();
  const other = await newWorkspace();
  try {
    const second = await other.serve({ PORT: String(first.port) });
    const { item } = await second.api.create("documents", { body: "Of the second" });
    await editor.save();
    await expect(page.getByText("so this tab reads and saves nothing")).toBeVisible();
    await expect(editor.status).toContainText("Not saved");
    await editor.expectText("Of the first, and mine");
    expect((await second.api.get(path)).body).toEqual(item);

    const fresh = await openEditor(await context.newPage(), path, second.url);
    await fresh.expectText("Of the second");
    expect(await fresh.page.evaluate((path) => fetch(path).then((answer) => answer.json()), path)).toEqual(item);
  } finally {
    await other.destroy();
  }
});
