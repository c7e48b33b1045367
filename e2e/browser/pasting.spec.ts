import { expect, test } from "../support/fixtures";
import { openEditor } from "./editor-page";

// Without the page's policy, which would hide a paste that tried to run something.
test.use({ permissions: ["clipboard-read", "clipboard-write"], bypassCSP: true });

const copy = (page, text, html = "") =>
  page.evaluate(
    ({ text, html }) => {
      const parts = Object.entries({ "text/plain": text, "text/html": html }).filter(([, data]) => data);
      const blobs = parts.map(([type, data]) => [type, new Blob([data], { type })]);
      return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    },
    { text, html },
  );

const paste = (body, html) =>
  body.evaluate((target, html) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, html);

test("rich text becomes Markdown in one step, but not with Shift or in code", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create("documents", { body: "" })).path);
  await editor.append("A ");
  await copy(page, "word", "<b>word</b>");
  await page.keyboard.press("ControlOrMeta+v");
  await editor.expectText("A **word**");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+Shift+v");
  await editor.append("\n```\n");
  await page.keyboard.press("ControlOrMeta+v");
  await editor.expectText("A word\n```\nword");

  await editor.body.fill("site");
  await copy(page, "https://example.com/");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  await editor.expectText("[site](https://example.com/)");
});

test("keys that are typed while the converter loads come after the paste", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create("documents", { body: "" })).path);
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/_next/static/chunks/**", (route) => held.then(() => route.fallback()));
  await editor.append("a ");
  await paste(editor.body, "<b>b</b>");
  await page.keyboard.type(" c ");
  await paste(editor.body, "<i>d</i>");
  await page.keyboard.type(" e");
  await editor.expectText("a  c  e");
  release();
  await editor.expectText("a **b** c *d* e");
});

test("pasted HTML fetches and runs nothing, and a picture in it is uploaded", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create("documents", { body: "" })).path);
  const fetched = [];
  page.on("request", (request) => request.url().includes("/pasted") && fetched.push(request.url()));
  await editor.body.focus();
  const picture = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
  await paste(
    editor.body,
    `<link rel="stylesheet" href="/pasted.css"><script>window.ran = 1</script><iframe src="/pasted"></iframe>
    <p><img src="/pasted.png" onerror="window.ran = 1"><b>a</b> <img src="${picture}"> b</p>`,
  );
  await expect(editor.body).toContainText(/^\*\*a\*\* !\[.*\.gif\) b$/);
  await expect(editor.body.locator(".cm-picture img")).toHaveJSProperty("naturalWidth", 1);
  expect([fetched, await page.evaluate(() => window.ran)]).toEqual([[], undefined]);
});
