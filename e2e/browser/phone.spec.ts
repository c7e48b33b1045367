import { expect } from "../support/fixtures";
import { expectAccessible, openEditor, plan } from "./editor-page";
import { press, test } from "./team-page";

test.use({ viewport: { width: 375, height: 700 } });

const smallTargets = (page) =>
  page
    .locator("button, select, nav a")
    .evaluateAll((targets) =>
      targets
        .filter(({ offsetWidth, offsetHeight }) => offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 44)
        .map(({ outerHTML }) => outerHTML),
    );

test("every target takes a finger, and a toast covers none", async ({ page, team }) => {
  const { path } = await team.admin.session.create("articles", { body: plan });
  const editor = await team.edit(page, team.admin, path);
  await editor.replace("Monday", "Tuesday");
  await team.admin.session.save(path, 1, { body: plan.replace("Monday", "Friday") });
  await editor.button("Export as Markdown").click();
  const toast = page.getByRole("region", { name: "Notifications", includeHidden: true });
  await toast.hover();
  const expectUncovered = async (...names) => {
    await expect(editor.button(names[0])).toBeVisible();
    const cover = await toast.boundingBox();
    expect(cover.height).toBeGreaterThan(0);
    for (const name of names) {
      const { x, y, height } = await editor.button(name).boundingBox();
      expect(y >= cover.y + cover.height || y + height <= cover.y || x >= cover.x + cover.width, name).toBe(true);
    }
  };
  await expectUncovered("Review overlaps", "Save");
  await editor.save();
  await expectUncovered("Cancel", "Save merged version", "Close");
  expect(await smallTargets(page)).toEqual([]);
  await press(page, "Cancel");
  for (const [opener, shown] of [
    ["History", "Restore this version"],
    ["Open sidebar", "Search"],
  ]) {
    await press(page, opener);
    await expect(editor.button(shown)).toBeVisible();
    expect(await smallTargets(page)).toEqual([]);
    await page.keyboard.press("Escape");
  }
});

test("a wide table scrolls by itself, and Preview leaves a new document room to type", async ({ page, api }) => {
  const row = (cell) => `|${Array(12).fill(cell).join("|")}|\n`;
  const { path } = await api.create("documents", { body: row("Heading") + row("---") + row("Something") });
  const editor = await openEditor(page, path);
  await editor.button("Preview").click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.getByRole("table")).toBeVisible();
  expect(await preview.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await expectAccessible(page);
  await editor.button("Open sidebar").click();
  await editor.button("New document").click();
  await expect(editor.title).toHaveValue("Untitled");
  await expect(editor.body).toBeVisible();
});

test("the sidebar has its rows when the window is widened again", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create("documents", { title: "Turned sideways" })).path);
  const row = editor.sidebar.getByRole("link", { name: "Turned sideways" });
  for (const width of [1280, 375, 1280]) {
    await page.setViewportSize({ width, height: 700 });
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
    if (width > 375) await expect(row).toBeInViewport();
  }
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true });

  test("every target takes a finger", async ({ page, api }) => {
    await openEditor(page, (await api.create("documents")).path);
    expect(await smallTargets(page)).toEqual([]);
  });
});
