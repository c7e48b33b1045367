import { gzipSync } from "node:zlib";
import { problems } from "../../lib/contract/problems";
import { expect, test } from "../support/fixtures";
import { expectAccessible, openEditor, plan } from "./editor-page";

test("every problem has a page, and unknown addresses are not found", async ({ page, api }) => {
  for (const [name, { title }] of Object.entries(problems)) {
    expect((await api.get(`/problems/${name}`)).text).toContain(`>${title}</h1>`);
  }
  for (const path of ["/problems/constructor", "/edit/notes/1", "/edit/documents/01"]) {
    expect((await page.goto(path)).status(), path).toBe(404);
    await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  }
  await page.goto("/edit/documents/999999");
  await expect(page.getByRole("heading", { name: "This document was not found" })).toBeVisible();
});

test("the preview of a long text draws what is in view, with links defined far away", async ({ page, api }) => {
  const body = `# Start\n\nSee [the guide].\n\n${`${plan}\n\n`.repeat(5000)}# End\n\n[the guide]: https://example.com/\n`;
  const editor = await openEditor(page, (await api.create("documents", { body })).path);
  await editor.button("Preview").click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.getByRole("link", { name: "the guide" })).toHaveAttribute("href", "https://example.com/");
  expect(await preview.getByText("Bring the plans.").count()).toBeLessThan(500);
  await editor.body.press("End");
  await page.keyboard.type("ing");
  await expect(preview.getByRole("heading", { name: "Starting" })).toBeVisible();
  await preview.press("End");
  await expect(preview.getByRole("heading", { name: "End" })).toBeInViewport();
  await editor.body.hover({ position: { x: 10, y: 10 } });
  await page.mouse.wheel(0, 50);
  await expect(preview.getByRole("heading", { name: "Starting" })).toBeInViewport();
});

test("the preview of a long text shows the part that is being edited", async ({ page, api }) => {
  const part = (_, index) =>
    `## Part ${index}.\n\n${index < 300 ? "- a\n".repeat(20) : ""}${"Some words. ".repeat(50)}\n\n`;
  const editor = await openEditor(
    page,
    (await api.create("documents", { body: Array.from({ length: 900 }, part).join("") })).path,
  );
  await editor.button("Preview").click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.getByRole("heading", { name: "Part 0." })).toBeVisible();
  await editor.body.press("ControlOrMeta+f");
  await page.keyboard.type("Part 450.");
  await page.keyboard.press("Enter");
  await expect(editor.body.getByText("Part 450.")).toBeInViewport();
  await expect(preview.getByRole("heading", { name: "Part 449." })).toBeInViewport();
});

test("script tags and javascript: links stay inert in every view", async ({ page, api }) => {
  const markup = (side) => `<img src=x onerror="ran='${side}'"><script>ran='${side}'</script>`;
  const text = (side) => ({ title: markup(side), body: `${markup(side)}\n\n[link](javascript:ran='${side}')` });
  const { path } = await api.create("documents", text("base"));
  const editor = await openEditor(page, path);
  await editor.button("Preview").click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("<script>");
  await preview.getByText("link", { exact: true }).click();
  await editor.title.fill(text("mine").title);
  await editor.body.fill(text("mine").body);
  await api.save(path, 1, text("theirs"));
  await editor.save();
  await expect(editor.dialog).toContainText("<script>");
  await expect(page.locator("img[src=x], a[href^=javascript], :is(main, nav, [role=dialog]) script")).toHaveCount(0);
  expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
});

for (const width of [1280, 375]) {
  test(`axe finds nothing on any screen at ${width} px`, async ({ page, api }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const path of ["/problems/conflict", "/problems/unknown", "/"]) {
      await page.goto(path);
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
      await expectAccessible(page);
    }
    const body = `## Plan\n\n${plan}\n\n- [x] Book a [room](/)\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n> \`code\``;
    const { path } = await api.create("documents", { body });
    await api.post(`${path}/comments`, { text: "Which?", quote: "the plans" });
    const editor = await openEditor(page, path);
    await editor.title.fill("Mine");
    await editor.replace("Monday", "Tuesday");
    await api.save(path, 1, { title: "Theirs", body: body.replace("Monday", "Friday").replace("noon", "one") });
    await expect(editor.button("Review overlaps")).toBeVisible();
    await expectAccessible(page);
    await editor.button("Preview").click();
    await expect(page.getByRole("table")).toBeVisible();
    await expectAccessible(page);
    await editor.save();
    await editor.button("Keep both").first().click();
    await expectAccessible(page);
    await editor.button("Edit by hand").last().click();
    await expectAccessible(page);
  });
}

test("the list page loads under 200 KB of gzipped script", async ({ page }) => {
  const scripts = [];
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
  await page.goto("/");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(200_000);
});
