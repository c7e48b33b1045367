import { expect } from "../support/fixtures";
import { password } from "../support/workspace";
import { editorOn, expectAccessible, openEditor } from "./editor-page";
import { expectSignedInAs, press, signIn, test } from "./team-page";

async function createFirstAccount(page) {
  await page.getByLabel("Name").fill("First Admin");
  await page.getByLabel("Email").fill("first@example.com");
  await page.getByLabel("Password").fill(password);
  await press(page, "Create account");
}

test("on a network, every page leads to set-up, which needs the code from the log", async ({ page, workspace }) => {
  const server = await workspace.serve({ PUBLIC_URL: "http://keepboth.example" });
  const [, code] = await server.printed(/Set-up code: (\S+)/);
  for (const path of ["/", "/edit/documents/1", "/settings", "/sign-in", "/join#secret"]) {
    await page.goto(server.url + path);
    await expect(page).toHaveURL(`${server.url}/setup`);
  }
  await page.getByLabel("Set-up code").fill("a guess");
  await createFirstAccount(page);
  await expect(page.getByLabel("Set-up code")).toHaveAccessibleDescription(/must be the one-time code/);
  await expectAccessible(page);
  await page.getByLabel("Set-up code").fill(code);
  await press(page, "Create account");
  await expectSignedInAs(page, "First Admin");
});

test("the first account is made from local mode, and keeps its items and drafts", async ({
  page,
  context,
  workspace,
}) => {
  const { url, api } = await workspace.serve();
  const editor = await openEditor(page, (await api.create()).path, url);
  await editor.append(" from before accounts");
  const other = await context.newPage();
  await other.goto(url);
  await other.getByRole("link", { name: "Set up accounts" }).click();
  await createFirstAccount(other);
  await expectSignedInAs(other, "First Admin");
  await expectSignedInAs(page, "First Admin");
  await editor.expectText("World from before accounts");
  await editor.save();
  await editor.expectSaved(2);
  expect((await api.get("/documents")).status).toBe(401);
});

test("signing in leads back to the page that was asked for", async ({ page, team }) => {
  const { path } = await team.admin.session.create();
  await page.goto(`${team.url}/edit${path}`);
  await signIn(page, team.admin.email, "not the password");
  await expect(page.getByText("do not match an active account")).toBeVisible();
  await expectAccessible(page);
  await signIn(page, team.admin.email);
  await editorOn(page).expectText("World");
});

test("signing in never leads to another site", async ({ page, team, shared }) => {
  const host = `127.0.0.1:${shared.server.port}`;
  for (const next of [`http://${host}/`, `//${host}/`, `/\\${host}/`, `@${host}/`]) {
    await team.visit(page, team.admin, `/sign-in?next=${encodeURIComponent(next)}`);
    await expect(page).not.toHaveURL(/sign-in/);
    expect(new URL(page.url()).origin).toBe(team.url);
  }
});

test("an invitation works once, and a reset link sets a new password @postgres", async ({ page, secondTab, team }) => {
  await team.visit(page, team.admin, "/settings");
  await page.getByLabel("Email to invite").fill("new@example.com");
  await page.getByLabel("Invite as").selectOption("Viewer");
  await press(page, "Create invitation");
  const invitation = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
  await expectAccessible(page);
  await press(page, "Done");

  await secondTab.goto(invitation);
  await expect(secondTab.getByText("You are invited as a viewer.")).toBeVisible();
  await secondTab.getByLabel("Name").fill("Newcomer");
  await secondTab.getByLabel("Password").fill("short");
  await press(secondTab, "Join");
  await expect(secondTab.getByLabel("Password")).toHaveAccessibleDescription("This must be at least 8 characters.");
  await expectAccessible(secondTab);
  await secondTab.getByLabel("Password").fill(password);
  await press(secondTab, "Join");
  await expectSignedInAs(secondTab, "Newcomer");
  await secondTab.goto(invitation);
  await expect(secondTab.getByText("This link has been used")).toBeVisible();

  await page.reload();
  await press(page, "More for Newcomer");
  await page.getByRole("menuitem", { name: "Create password reset link" }).click();
  await secondTab.goto(await page.getByRole("textbox", { name: "Password reset link" }).inputValue());
  await secondTab.getByLabel("Password").fill("another test password");
  await press(secondTab, "Set password");
  await expectSignedInAs(secondTab, "Newcomer");
  expect((await team.api.post("/session", { email: "new@example.com", password })).status).toBe(401);
});

test("an admin changes roles, deactivates and revokes links, but the last admin stays", async ({ page, team }) => {
  const writer = await team.invite("Writer");
  await team.admin.session.post("/links", { purpose: "invitation", email: "late@example.com", role: "editor" });
  await team.visit(page, team.admin, "/settings");
  const links = page.getByRole("list", { name: "Unused links" });
  await expect(links).toContainText("late@example.com");
  await expectAccessible(page);
  await press(links, "Revoke");
  await expect(links).toBeHidden();

  await page.getByLabel("Role of Writer").selectOption("Viewer");
  await press(page, "Make viewer");
  await expect(page.getByLabel("Role of Writer")).toHaveValue("viewer");
  expect((await writer.session.post("/documents", { title: "Refused" })).status).toBe(403);
  await press(page, "More for Writer");
  await page.getByRole("menuitem", { name: "Deactivate" }).click();
  await press(page, "Deactivate");
  await expect(page.getByText("Deactivated")).toBeVisible();
  expect((await writer.session.get("/documents")).status).toBe(401);
  await press(page, "More for Writer");
  await page.getByRole("menuitem", { name: "Reactivate" }).click();
  await expect(page.getByLabel("Role of Writer")).toBeVisible();

  await page.getByLabel("Role of Admin").selectOption("Editor");
  await press(page, "Make editor");
  await expect(page.getByText("The last admin must stay")).toBeVisible();
  await press(page, "Cancel");
  await expect(page.getByLabel("Role of Admin")).toHaveValue("admin");
});

test("a token is shown once, and works until it is revoked", async ({ page, context, team }) => {
  await context.grantPermissions(["clipboard-read"]);
  await team.visit(page, await team.invite("Writer"), "/settings");
  await page.getByLabel("Token name").fill("Reports");
  await expect(page.getByRole("heading", { name: "People" })).toBeHidden();
  await page.getByLabel("Token access").selectOption("Read only");
  await press(page, "Create token");
  await press(page, "Copy");
  const token = await page.evaluate(() => navigator.clipboard.readText());
  await press(page, "Done");
  expect(await page.content()).not.toContain(token);
  const program = team.api.withToken(token);
  expect((await program.get("/documents")).status).toBe(200);
  expect((await program.post("/documents", { title: "Refused" })).status).toBe(403);
  await press(page, "Revoke");
  await expect(page.getByRole("list", { name: "Tokens" })).toBeHidden();
  expect((await program.get("/documents")).status).toBe(401);
});

test("a changed password is the one that signs in after signing out", async ({ page, team }) => {
  await team.visit(page, team.admin, "/settings");
  await press(page, "Change password");
  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill("another test password");
  await press(page, "Set password");
  await expect(page.getByLabel("Current password")).toHaveAccessibleDescription("This is not your password.");
  await page.getByLabel("Current password").fill(password);
  await press(page, "Set password");
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await press(page, "Sign out");
  await expect(page).toHaveURL(/sign-in/);
  await signIn(page, team.admin.email, "another test password");
  await expectSignedInAs(page, "Admin");
});
