import { expect, test } from "../support/fixtures";
import { expectAccessible, openEditor } from "./editor-page";

const open = async (page, api, body = "") => openEditor(page, (await api.create("documents", { body })).path);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("keys format, and Ctrl+K links a selection or else searches", async ({ page, api }) => {
  const editor = await open(page, api);
  await editor.append("Go ");
  await press(page, "ControlOrMeta+b", "n", "o", "w", "ControlOrMeta+b", "Space", "t", "o");
  await expect(editor.button("Bold")).toHaveAttribute("aria-pressed", "false");
  await press(page, "Shift+ArrowLeft", "Shift+ArrowLeft", "ControlOrMeta+i");
  await expect(editor.button("Italic")).toHaveAttribute("aria-pressed", "true");
  await press(page, "ControlOrMeta+k", "x");
  await editor.expectText("Go **now** *[to](x)*");
  await press(page, "ControlOrMeta+k");
  await expect(page.getByRole("dialog", { name: "Search" })).toBeVisible();
  await press(page, "Escape", "ControlOrMeta+/");
  await expect(page.getByRole("dialog", { name: "Shortcuts" })).toContainText("Bold");
  await expectAccessible(page);
});

test("Enter and Tab work a list and a table, and Escape lets Tab leave", async ({ page, api }) => {
  const editor = await open(page, api);
  await editor.append("1. a\nb");
  await press(page, "Tab", "Enter", "Enter", "c", "Enter", "Enter");
  await page.keyboard.type("/tab");
  await expect(page.getByRole("option")).toHaveText(["Table"]);
  await editor.completion("Table").click();
  await page.keyboard.type("Name");
  await press(page, "Tab", "Tab", "x", "Tab", "Tab");
  const table = "| Name | Column 2 |\n| ---- | -------- |\n| x    |          |\n|      |          |";
  await editor.expectText(`1. a\n   1. b\n2. c\n\n${table}`);
  await press(page, "Shift+ArrowLeft", "Escape", "Shift+Tab");
  await expect(editor.title).toBeFocused();
});

test("the / menu leads to the list of pages, and leaves paths alone", async ({ page, api }) => {
  await api.create("documents", { title: "Recent" });
  const editor = await open(page, api);
  await editor.append("See /etc/hosts\n/page");
  await editor.completion("Link to a page").click();
  await editor.expectText("See /etc/hosts\n[[]]");
  await editor.completion().first().click();
  await expect(editor.body).toContainText(/\[[^[\]]+\]/);
  await expect(editor.body).not.toContainText("]]]");
});

test("a dialog that has closed leaves the focus where typing has begun", async ({ page, api }) => {
  const editor = await open(page, api);
  await editor.button("History").click();
  await editor.button("Close").evaluate(async (close) => {
    close.click();
    // React closes the dialog in a microtask, and the focus is given back in a timer.
    await Promise.resolve();
    document.querySelector(".cm-content").focus();
    await new Promise((done) => setTimeout(done));
  });
  await page.keyboard.type("Go on");
  await editor.expectText("Go on");
});

test("the toolbar works by keyboard, and fits a phone", async ({ page, api }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const editor = await open(page, api, "milk");
  const toolbar = page.getByRole("toolbar", { name: "Formatting" });
  expect(await toolbar.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await editor.title.press("Shift+Tab");
  await expect(editor.button("Bold")).toBeFocused();
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await editor.expectText("- [ ] milk");
  await editor.button("Insert").click();
  await page.getByRole("menuitem", { name: "Quote" }).click();
  await editor.expectText("> - [ ] milk");
  await expect(editor.body).toBeFocused();
});

test("typed marks are not doubled, and Enter breaks no style or link", async ({ page, api }) => {
  const editor = await open(page, api);
  await editor.append("- a\n  - b\n- ");
  await press(page, "ControlOrMeta+b", "c", "Enter", "ControlOrMeta+Shift+k", "d", "Enter", "e", "Enter", "f");
  await editor.expectText("- a\n  - b\n- **c**\n- [d](e)f");
});
