import { test as base, expect } from "../support/fixtures";
import { expectAccessible, openEditor, plan, reload } from "./editor-page";
import { signIn } from "./team-page";

const sinceBackup = `${plan}\n\nAdded after the backup.`;
const lacksVersion2 = "restored from a backup that lacks version 2";

/** An editor on version 2 of an item whose backup has version 1. `restore` brings the server back from that backup. */
const test = base.extend({
  async scene({ page, workspace, database }, use) {
    test.skip(database === "postgres", "PostgreSQL is backed up with its own tools.");
    const server = await workspace.serve();
    const { api } = server;
    const { path } = await api.create("documents", { body: plan });
    await workspace.run(["backup", "backup.db"]);
    await api.save(path, 1, { body: sinceBackup });
    async function restore() {
      await server.stop();
      expect(await workspace.run(["restore", "backup.db"])).toMatchObject({ code: 0 });
      await workspace.serve({ PORT: String(server.port) });
      return (await api.get(path)).body.version;
    }
    await use({ api, path, restore, open: () => openEditor(page, path, server.url) });
  },
});

test("a clean editor keeps the text that a restored backup lacks, and can put it back", async ({ page, scene }) => {
  const editor = await scene.open();
  const version = await scene.restore();
  await expect(page.getByText(lacksVersion2)).toBeVisible({ timeout: 20_000 });
  await expect(editor.status).toHaveText("Unsaved changes");
  await editor.button("Use the backup’s text").click();
  await editor.expectText(plan);
  await editor.button("Undo").click();
  await expect(page.getByText(lacksVersion2)).toBeVisible();
  await expectAccessible(page);
  await reload(page);
  await editor.expectText(sinceBackup);
  await editor.save();
  await editor.expectSaved(version + 1);
  expect((await scene.api.get(scene.path)).body.body).toBe(sinceBackup);
});

test("a merge does not take what a restored backup lacks for someone's deletion", async ({ page, scene }) => {
  // With no news, it is the save that meets the restored item.
  await page.route("**/changes*", (route) => route.abort());
  const editor = await scene.open();
  await editor.replace("Monday", "Friday");
  const version = await scene.restore();
  await scene.api.save(scene.path, version, { body: plan.replace("the plans", "the maps") });
  await editor.save();
  await expect(editor.dialog).toContainText(lacksVersion2);
  await editor.saveMerged();
  await expect(editor.status).toContainText(`Saved as version ${version + 2}`);
  const { body } = (await scene.api.get(scene.path)).body;
  expect(body).toBe(sinceBackup.replace("Monday", "Friday").replace("the plans", "the maps"));
});

test("an editor whose version is in the restored backup just follows", async ({ page, workspace, scene }) => {
  await page.route("**/changes*", (route) => route.abort());
  const editor = await scene.open();
  await scene.api.save(scene.path, 2, { body: "Version 3" });
  await workspace.run(["backup", "--force", "backup.db"]);
  const version = await scene.restore();
  await page.unroute("**/changes*");
  await expect(editor.status).toHaveText(`Saved as version ${version}`, { timeout: 20_000 });
  await editor.expectText("Version 3");
});

test("an item made since the backup keeps its text, to be saved as a copy", async ({ page, workspace, database }) => {
  test.skip(database === "postgres", "PostgreSQL is backed up with its own tools.");
  const admin = await workspace.addUser("Admin", "admin");
  const server = await workspace.serve();
  await workspace.run(["backup", "backup.db"]);
  const { path } = await (await server.api.signIn(admin)).create("documents", { body: plan });
  await page.request.post(`${server.url}/session`, { data: { email: admin.email, password: admin.password } });
  const editor = await openEditor(page, path, server.url);
  await server.stop();
  expect(await workspace.run(["restore", "backup.db"])).toMatchObject({ code: 0 });
  await workspace.serve({ PORT: String(server.port) });
  await editor.button("Sign in").click();
  await signIn(page.getByRole("dialog"), admin.email);
  const notice = page.getByText("restored from a backup that lacks this document");
  await expect(notice).toBeVisible();
  await reload(page);
  await expect(notice).toBeVisible();
  await editor.button("Keep as a copy").click();
  await editor.expectSaved(1);
  await editor.expectText(plan);
});
