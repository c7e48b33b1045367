import { randomUUID } from "node:crypto";
import { expect } from "../support/fixtures";
import { expectAccessible, openEditor, reload } from "./editor-page";
import { test } from "./team-page";

const open = async (page, api, body) => openEditor(page, (await api.create("documents", { body })).path);

/** The text without the marks that are hidden. */
const seen = ({ body }) =>
  body.locator(".cm-line").evaluateAll((lines) =>
    lines.map((line) => {
      const copy = line.cloneNode(true);
      for (const mark of copy.querySelectorAll(".cm-hidden")) mark.remove();
      return copy.textContent;
    }),
  );

const expectSeen = (editor, ...lines) => expect.poll(() => seen(editor)).toEqual(lines);

test("marks show only at the cursor, and scripts read and fill the text as typed", async ({ page, api }) => {
  const text = "# Plan\n**Bold** and `code`, [a site](https://example.com/far) a[i][j]\nEnd";
  const editor = await open(page, api, text);
  await expectSeen(editor, "Plan", "Bold and code, a site a[i][j]", "End");
  await editor.expectText(text);
  expect(await editor.body.innerText()).toBe(text);
  await editor.body.getByText("Bold").click();
  await expectSeen(editor, "Plan", "**Bold** and code, a site a[i][j]", "End");
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("far\n");
  await expectSeen(editor, "Plan", "Bold and code, [a site](https://example.com/far) a[i][j]", "End");
  await page.keyboard.press("Escape");

  for (const filled of ["# One **two**", "- [ ] **a**\n\n| a | b |\n|-|-|\n| c | d |", "> - [x](y)", "plain"]) {
    await editor.title.focus();
    await editor.body.fill(filled);
    await editor.expectText(filled);
  }
});

test("a script replaces the whole text though the editor redraws before it hears of the selection", async ({
  page,
  api,
}) => {
  const editor = await open(page, api, "# Plan\n**Bold**");
  await editor.title.focus();
  await expectSeen(editor, "Plan", "Bold");
  await editor.body.evaluate((body) => {
    addEventListener("selectionchange", (event) => event.stopPropagation(), { capture: true });
    body.focus();
    getSelection().selectAllChildren(body);
  });
  await expect.poll(() => seen(editor)).toContain("# Plan");
  await page.keyboard.insertText("New");
  await editor.expectText("New");
});

test("plain source is remembered", async ({ page, api }) => {
  const editor = await open(page, api, "# Plan");
  await editor.button("Plain source").click();
  await expectSeen(editor, "# Plan");
  await reload(page);
  await expectSeen(editor, "# Plan");
  await editor.button("Plain source").click();
  await expectSeen(editor, "Plan");
});

test("nothing moves under the pointer during a double click or a drag", async ({ page, api }) => {
  const editor = await open(page, api, "***one*** **two** ***three***");
  await editor.body.getByText("two").dblclick({ delay: 40 });
  await page.keyboard.type("2");
  await editor.expectText("***one*** **2** ***three***");
  await editor.title.focus();
  await expectSeen(editor, "one 2 three");
  await editor.body.getByText("one").hover();
  await page.mouse.down();
  await editor.body.getByText("three").hover();
  await expectSeen(editor, "one 2 three");
  await page.mouse.up();
  await expectSeen(editor, "***one*** **2** ***three***");
});

test("the pointer leaves no cursor in hidden text, and selects marks in pairs", async ({ page, api }) => {
  const editor = await open(page, api, "**a** b [c](https://example.com/)\n\n---\n\n**d** e *f*\n\nEnd");
  const lines = editor.body.locator(".cm-line");
  await lines.nth(0).click();
  await page.keyboard.type(".");
  await lines.nth(2).click();
  await page.keyboard.type("-");
  await lines.nth(4).dragTo(lines.nth(4), { targetPosition: { x: 1, y: 10 } });
  await page.keyboard.type("x");
  await editor.expectText("**a** b [c](https://example.com/).\n\n----\n\nx\n\nEnd");
});

test("code is coloured, and a table's columns line up and take clicks", async ({ page, api }) => {
  const table = `|a|b|\n|-|-|\n|${"long words ".repeat(20)}|target|`;
  const editor = await open(
    page,
    api,
    `---\nby: Ada\n---\n> [!TIP]\n> - [x] a\n\n\`\`\`js\nlet a = "<"; let b\n\`\`\`\n\n${table}`,
  );
  await expect(editor.body.locator(".hljs-keyword")).toHaveText(["let", "let"]);
  const lefts = await editor.body.locator(".cm-cell").evaluateAll((cells) => cells.map(({ offsetLeft }) => offsetLeft));
  expect(lefts.slice(2)).toEqual(lefts.slice(0, 2));
  await expectAccessible(page);
  await editor.body
    .locator(".cm-cell")
    .last()
    .click({ position: { x: 60, y: 15 } });
  await page.keyboard.type(" hit ");
  await expect(editor.body).toContainText("|target hit |");
});

test("pictures and links lead where the renderer says", async ({ page, api }) => {
  const folder = randomUUID();
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>';
  await api.put(`/files/${folder}/map.svg`, drawing, { "if-none-match": "*" });
  const other = await api.create("documents", { folder, title: "Other" });
  const body =
    "![[map.svg|20]] ![no](file:///a.png) [bad](javascript:a) [[Lost]]\n\n[[Other]] [again][o]\n\n[o]: Other.md";
  const editor = await openEditor(page, (await api.create("documents", { folder, body })).path);
  await expect(editor.body.locator(".cm-picture img")).toHaveJSProperty("width", 20);
  await expect(editor.body.locator(".cm-picture img")).toHaveJSProperty("naturalWidth", 40);
  await expect(editor.body.locator(".cm-broken")).toHaveText(["Lost"]);
  await expect(editor.body.locator(".cm-link", { hasText: "bad" })).toHaveCount(0);
  await editor.body.getByText("again").click({ modifiers: ["ControlOrMeta"] });
  await expect(page).toHaveURL(`/edit${other.path}`);
  await page.goBack();
  await editor.body.locator(".cm-link").getByText("Other", { exact: true }).click();
  await page.getByRole("link", { name: "Follow link" }).click();
  await expect(editor.title).toHaveValue("Other");
});

test("a picture that the renderer leaves out is not shown", async ({ page, api }) => {
  const src = (name) => `data:image/gif;base64,${name}`;
  const body = [
    `%% ![](${src("AAAA")}) %%`,
    `<div>\n<!-- <img src="${src("BBBB")}"> -->\n<img src="${src("CCCC")}">\n~~~\n<img src="${src("DDDD")}">\n~~~\n</div>`,
    `![example]\n\n~~~\n[example]: ${src("EEEE")}\n~~~`,
  ];
  const editor = await open(page, api, body.join("\n\n"));
  await expect(editor.body.locator(".cm-picture img")).toHaveAttribute("src", src("CCCC"));
});

test("a click ticks the right task after someone else's change, and a viewer ticks none", async ({ page, team }) => {
  const { path } = await team.admin.session.create("documents", { body: "- [ ] a" });
  const editor = await team.edit(page, team.admin, path);
  await team.admin.session.save(path, 1, { body: "- [ ] new\n- [ ] a" });
  await expect(editor.body).toContainText("new");
  await editor.body.getByRole("checkbox").last().click();
  await editor.expectText("- [ ] new\n- [x] a");

  await editor.save();
  await editor.expectSaved(3);
  await team.edit(page, await team.invite("Reader", "viewer"), `${path}?source`);
  await expect(editor.body.getByRole("checkbox").last()).toBeDisabled();
  await expect(editor.button("Bold")).toBeHidden();
  for (const key of ["ControlOrMeta+End", "ControlOrMeta+b", "ControlOrMeta+Enter", "Enter", "Backspace", "Tab"]) {
    await editor.body.press(key);
  }
  await editor.expectText("- [ ] new\n- [x] a");
});

test("a composition is not disturbed by the marks that it completes", async ({ page, api }) => {
  const editor = await open(page, api, "- ****");
  await editor.body.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  const input = await page.context().newCDPSession(page);
  for (const text of ["n", "に", "にほ", "にほん"]) {
    await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await editor.expectText(`- **${text}**`);
  }
  await input.send("Input.insertText", { text: "日本" });
  await editor.expectText("- **日本**");
  await editor.title.focus();
  await expectSeen(editor, "- 日本");
});
