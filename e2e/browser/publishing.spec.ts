import { expect } from "../support/fixtures";
import { expectAccessible, hold, openEditor, plan } from "./editor-page";
import { press, test } from "./team-page";

test("an article is published, edited in private, published again and withdrawn @postgres", async ({
  page,
  secondTab,
  team,
}) => {
  const { path } = await team.admin.session.create("articles", { title: "Plan", body: plan });
  const editor = await team.edit(page, team.admin, path);
  const dialog = page.getByRole("dialog");
  await editor.replace("Monday", "Friday");
  await press(page, "Publish");
  await expect(dialog).toContainText("Your unsaved edits are not part of version 1");
  await press(page, "Publish version 1");
  await expect(dialog).toContainText("Admin published version 1 just now");
  const link = await page.getByLabel("Public link").inputValue();
  await press(page, "Done");
  await editor.save();
  await editor.expectSaved(2);
  await secondTab.goto(link);
  await expect(secondTab.getByRole("article")).toContainText("Meet on Monday.");

  await press(page, "Changed since publishing");
  await expect(dialog.getByRole("deletion")).toHaveText(["Monday"]);
  await expect(dialog.getByRole("insertion")).toHaveText(["Friday"]);
  await expectAccessible(page);
  await press(page, "Publish version 2");
  await expect(dialog).toContainText("published version 2");
  await secondTab.reload();
  await expect(secondTab.getByRole("article")).toContainText("Meet on Friday.");

  await press(page, "Withdraw");
  await expect(dialog).toHaveAccessibleName("Publish article");
  expect((await secondTab.reload()).status()).toBe(404);
  await expect(secondTab.getByRole("heading")).toHaveText("Nothing is published here");
});

test("a version that arrives while the dialog is open is shown before it is published", async ({ page, api }) => {
  const { path, id } = await api.create("articles", { body: plan });
  await openEditor(page, path);
  await press(page, "Publish");
  await expect(page.getByRole("dialog")).toContainText("Version 1 will be");
  await api.save(path, 1, { body: plan.replace("noon", "midnight") });
  await expect(page.getByText("Saved as version 2")).toBeAttached();
  await press(page, "Publish version 1");
  await expect(page.getByRole("dialog").getByRole("insertion")).toHaveText(["midnight"]);
  expect((await api.get(`/p/${id}`)).status).toBe(404);
  await press(page, "Publish version 2");
  await expect(page.getByLabel("Public link")).toBeVisible();
  expect((await api.get(`/p/${id}`)).text).toContain("midnight");
});

test("the public page is accessible, fits a phone, and runs nothing", async ({ page, api }) => {
  const markup = `<script>ran=1</script><img src=x onerror="ran=1">`;
  const table = `| a | b |\n|---|---|\n| ${"wide".repeat(40)} | [2](/) |`;
  const body = `## Part\n\n${markup}\n\n[link](javascript:ran=1)\n\n${table}\n\n> \`code\`\n\n- [x] Done\n- [ ] Open`;
  const { path, id } = await api.create("articles", { title: markup, body });
  await api.put(`${path}/publication`, { version: 1 });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(`/p/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator("script, img, a[href^=javascript]")).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await expectAccessible(page);
});

test("a public page keeps its styles on reload, and names nobody for what was published without accounts", async ({
  page,
  api,
}) => {
  const { id, path } = await api.create("articles");
  await api.put(`${path}/publication`, { version: 1 });
  await page.goto(`/p/${id}`);
  const width = await page.locator("main").evaluate((main) => getComputedStyle(main).maxWidth);
  expect(width).not.toBe("none");
  await page.reload();
  await expect(page.locator("main")).toHaveCSS("max-width", width);

  await page.goto(`/edit${path}`);
  await press(page, "Published");
  await expect(page.getByRole("dialog")).toContainText("Version 1 was published");
});

test("undoing the delete of a published article says that its page is down, and offers to publish", async ({
  page,
  api,
}) => {
  const { id, path } = await api.create("articles");
  await api.put(`${path}/publication`, { version: 1 });
  // The first Undo comes while Home is still on its way, and Home must not then replace the article.
  const letHomeArrive = await hold(page, /\/\?_rsc/);
  await page.goto(`/edit${path}`);
  const notice = page.getByText("took its public page down, and it is still down");
  async function deleteAndUndo() {
    await expect(page.getByRole("button", { name: "Published" })).toBeVisible();
    await press(page, "Delete");
    await expect(page.getByText("to the trash, and took its public page down")).toBeVisible();
    // The feed may show the notice before the answer to Undo has opened the article again.
    const reopened = page.evaluate(() => new Promise((done) => addEventListener("keepboth:address", () => done(true))));
    await press(page, "Undo");
    await reopened;
    await expect(notice).toBeVisible();
    expect((await api.get(`/p/${id}`)).status).toBe(404);
  }
  await deleteAndUndo();
  letHomeArrive();
  await press(page, "Publish again");
  await press(page, "Publish version 3");
  await press(page, "Done");
  await expect(notice).toBeHidden();
  expect((await api.get(`/p/${id}`)).status).toBe(200);

  await deleteAndUndo();
  await page.reload();
  await press(page, "Leave it down");
  await expect(notice).toBeHidden();
  expect((await api.get(`${path}/publication`)).body).toMatchObject({ published: null, taken_down: false });
});

test("a double click on Publish leaves its dialog open", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create("articles")).path);
  const { x, y } = await editor.button("Publish").boundingBox();
  // Once before, so that the dialog's code has loaded and it opens between the two clicks.
  await editor.button("Publish").click();
  await editor.button("Cancel").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.mouse.dblclick(x + 10, y + 10, { delay: 80 });
  await editor.button("Publish version 1").click();
  await expect(page.getByLabel("Public link")).toBeVisible();
});
