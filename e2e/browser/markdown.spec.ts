import { expect, test } from "../support/fixtures";
import { expectAccessible, openEditor } from "./editor-page";

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const filler = (paragraphs) => "The tide comes in twice a day.\n\n".repeat(paragraphs);

const tides = [
  "---\nowner: Harbour office\ntags: [sea, moon]\n---\n# Tides",
  "[To the end](#Content) of Vec<T>.[^1] <!-- unchecked -->",
  "> [!WARNING]\n> The flats flood.",
  "- [x] Read the gauge\n- [ ] Note $h^2$, for $5 or $10",
  fence("js", 'const tide = "high"; // twice'),
  fence(
    "mermaid",
    '%%{init: {"securityLevel": "loose"}}%%\ngraph LR\n  Moon --> Sea["Sea <img src=x onerror=ran=1>"]\n  click Moon "javascript:ran=1"',
  ),
  fence("mermaid", "graph LR\n  Moon -->"),
  `${filler(40)}## Content\n\n[^1]: From the almanac.`,
].join("\n\n");

async function openPreview(page, api, item) {
  const editor = await openEditor(page, (await api.create("documents", item)).path);
  await editor.button("Preview").click();
  return { editor, preview: page.getByRole("region", { name: "Preview" }) };
}

async function expectTides(page, text) {
  await expect(text.locator(".hljs-keyword")).toHaveText("const");
  await expect(text.locator("math")).toHaveCount(1);
  await expect(text.locator(".katex-mathml")).toHaveCSS("position", "absolute");
  await expect(text.locator(".diagram svg")).toContainText("Moon");
  await expect(text.getByText("This diagram could not be drawn.")).toBeVisible();
  await expect(text.locator("[onerror], [*|href^=javascript]")).toHaveCount(0);
  await expect(text).toContainText("for $5 or $10");
  await expect(text).toContainText("Vec<T>");
  await expect(text).not.toContainText("unchecked");
  await expect(text.getByText("Tides", { exact: true })).toHaveCount(1);
  await expect(text.getByRole("checkbox", { name: "Read the gauge" })).toBeChecked();

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await text.getByRole("button", { name: "Copy code" }).first().press("Enter");
  await expect(text.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('const tide = "high"; // twice');
  await expectAccessible(page);

  await text.getByRole("link", { name: "To the end" }).click();
  await expect(text.getByRole("heading", { name: "Content" })).toBeInViewport();
  expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
}

test("the preview draws code, math and diagrams, and loads each only for a text that has it", async ({ page, api }) => {
  const loaded = [];
  page.on("request", (request) => request.url().includes("/vendor/") && loaded.push(request.url()));
  const { editor, preview } = await openPreview(page, api, { title: "Tides", body: "Only *words*." });
  await expect(preview.getByRole("emphasis")).toBeVisible();
  expect(loaded).toEqual([]);

  await editor.body.fill(tides);
  await editor.body.press("ControlOrMeta+Home");
  await expect(preview.getByRole("definition")).toHaveText(["Harbour office", "sea, moon"]);
  await expectTides(page, preview);
  expect(new URL(page.url()).hash).toBe("");
});

test("a public page shows the same without the front matter, and runs no other script", async ({ page, api }) => {
  const { id, path } = await api.create("articles", { title: "Tides", body: tides });
  await api.put(`${path}/publication`, { version: 1 });
  const headers = (await page.goto(`/p/${id}`)).headers();
  expect(headers["content-security-policy"]).toMatch(/; script-src 'sha256-[^' ]+' 'strict-dynamic';/);
  await expectTides(page, page.getByRole("article"));
  expect(await page.content()).not.toContain("Harbour");

  const again = await api.get(`/p/${id}`, { "if-none-match": headers.etag });
  expect(again.status).toBe(304);
  expect(again.headers["content-security-policy"]).toBe(headers["content-security-policy"]);
});

test("a link in the preview of a long text jumps to a heading that is not drawn yet", async ({ page, api }) => {
  const body = `[Second](#part-1)\n\n## Part\n\n${filler(3000)}## Part\n\nHere.\n\n${filler(3000)}`;
  const { preview } = await openPreview(page, api, { body });
  await preview.getByRole("link", { name: "Second" }).click();
  await expect(preview.getByText("Here.")).toBeInViewport();
});

test("each paragraph takes its own direction in the editor, the preview, a conflict and the history", async ({
  page,
  api,
}) => {
  const body = "Tide table\n\nגאות בשעה שש\n\n- [x] مد وجزر";
  const { path } = await api.create("documents", { title: "גאות", body });
  const editor = await openEditor(page, path);
  await editor.button("Preview").click();
  await expect(editor.title).toHaveCSS("direction", "rtl");
  for (const pane of [editor.body, page.getByRole("region", { name: "Preview" })]) {
    await expect(pane.getByText("Tide table")).toHaveCSS("direction", "ltr");
    for (const words of ["גאות בשעה", "مد وجزر"]) await expect(pane.getByText(words)).toHaveCSS("direction", "rtl");
  }
  await editor.replace("שש", "שבע");
  await api.save(path, 1, { body: body.replace("שש", "תשע") });
  await editor.save();
  await expect(editor.dialog.getByText("שבע")).toHaveCSS("direction", "rtl");
  await editor.button("Keep mine").click();
  await editor.saveMerged();
  await editor.expectSaved(3);
  await editor.button("History").click();
  await expect(page.getByRole("insertion").first()).toHaveCSS("direction", "rtl");
});
