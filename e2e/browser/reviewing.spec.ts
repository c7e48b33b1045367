import { expect } from "../support/fixtures";
import { editorOn, expectAccessible, openEditor, plan } from "./editor-page";
import { chooseInMenu, reviewOf, startSuggesting } from "./suggestions-page";
import { press } from "./team-page";
import { test } from "./together-page";

test("a reviewer's ticks, wording and message outlive a reload and someone else's decision", async ({ page, api }) => {
  const { path } = await api.create("documents", { title: "Plan", body: plan });
  await api.post(`${path}/suggestions`, {
    base_version: 1,
    title: "Our plan",
    body: plan.replace("Monday", "Tuesday"),
  });
  await api.save(path, 1, { title: "Plan", body: plan.replace("Monday", "Friday") });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(`/read${path}?suggestions`);
  await expect(page.getByRole("link", { name: "Suggestion 1" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Suggestion 1" }).click();
  const message = page.getByLabel("Message with your decision");
  await message.fill("Neither day suits");
  await press(page, "Accept");
  await press(page, "Edit by hand");
  await editorOn(page).dialog.getByRole("textbox").fill("Meet on Sunday.");
  await expectAccessible(page);
  await press(page, "Choose among the changes");
  await page.getByRole("checkbox", { name: "Change 1" }).uncheck();

  await page.reload();
  await expect(message).toHaveValue("Neither day suits");
  await expect(page.getByRole("checkbox", { name: "Change 1" })).not.toBeChecked();
  await expect(page.getByRole("checkbox", { name: "“Friday” to “Sunday”" })).toBeChecked();

  await api.post(`${path}/suggestions/1/reject`, {});
  await expect(reviewOf(page)).toContainText(/Rejected.*Neither day suits\s+Meet on Sunday\./s);
  await expectAccessible(page);
  await press(page, "Discard");
  await page.reload();
  await expect(reviewOf(page)).toContainText("Rejected");
  await expect(reviewOf(page)).not.toContainText("Neither day suits");
});

test("Delete forever warns of an unsent suggestion", async ({ page, api }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const title = `Plan ${crypto.randomUUID()}`;
  const editor = await openEditor(page, (await api.create("documents", { title, body: plan })).path);
  await startSuggesting(page);
  await editor.replace("Monday", "Tuesday");
  await expectAccessible(page);
  await press(page, "Stop suggesting");
  await chooseInMenu(page, "Delete");
  await expect(page).toHaveURL("/");
  await press(page, "Open sidebar");
  await page.getByRole("link", { name: "Trash" }).click();
  await press(page.getByRole("listitem").filter({ hasText: title }), "Delete forever");
  await expect(page.getByRole("dialog", { name: "Delete forever?" })).toContainText("an unsent suggestion");
});

test.describe("with a finger", () => {
  test.use({ hasTouch: true });

  test("the fullest toolbar keeps its status and every control in two rows", async ({ meeting }) => {
    const { join, path } = await meeting.start({ collection: "articles", live: false });
    await meeting.api.post(`${path}/suggestions`, { base_version: 1, title: "Our plan" });
    const [{ page, status, button }] = await Promise.all([join("Ada", { role: "admin" }), join("Bo")]);
    await expect(page.getByText("Bo has this open")).toBeAttached();
    await expect(button("Suggestions, 1 open")).toBeVisible();
    await expect(button("Publish")).toBeVisible();
    for (const width of [360, 640, 768, 1024, 1180, 1400]) {
      await page.setViewportSize({ width, height: 700 });
      const [save, first] = [await button("Save").boundingBox(), await button("Suggestions").boundingBox()];
      expect(save.x + save.width, `${width} px`).toBeLessThanOrEqual(width);
      expect(save.y - first.y, `${width} px`).toBeLessThanOrEqual(save.height);
      expect((await status.boundingBox()).width, `${width} px`).toBeGreaterThan(90);
    }
  });
});
