import { expect } from "../support/fixtures";
import { plan } from "./editor-page";
import { expectSignedInAs, press, test } from "./team-page";

/** Safari 16.4 or Firefox 115 lacks each of these, and Next.js fills in none. */
function withoutLaterFeatures() {
  Reflect.deleteProperty(URLSearchParams.prototype, "size");
  Reflect.deleteProperty(Intl, "Segmenter");
  Reflect.deleteProperty(String.prototype, "isWellFormed");
}

test("older browsers resolve a conflict, search, import and list people", async ({ page, team }) => {
  await page.addInitScript(withoutLaterFeatures);
  const { path } = await team.admin.session.create("documents", { body: plan });
  const editor = await team.edit(page, team.admin, path);
  await expectSignedInAs(page, "Admin");
  await editor.replace("Monday", "Tuesday");
  await team.admin.session.save(path, 1, { body: plan.replace("Monday", "Friday") });
  await editor.save();
  await press(page, "Keep mine");
  await editor.saveMerged();
  await editor.expectSaved(3);

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("lunch");
  await expect(page.getByRole("option")).toContainText("Lunch is at noon");

  await team.visit(page, team.admin, "/settings");
  await expect(page.getByLabel("Role of Admin")).toBeVisible();
  await press(page, "Import");
  const file = { name: "Notes.md", mimeType: "text/markdown", buffer: Buffer.from("Some notes") };
  await page.locator("input[type=file]:not([webkitdirectory])").setInputFiles(file);
  await expect(page.getByRole("dialog")).toContainText("1 created");
});
