import { expect, test } from "../support/fixtures";
import { openEditor } from "./editor-page";

test("code that fails to download is tried again, and code that throws says so", async ({ browser, baseURL, api }) => {
  // A page of its own, since the error is meant to reach the console.
  const page = await browser.newPage({ baseURL });
  const editor = await openEditor(page, (await api.create("documents", { body: "" })).path);
  await editor.append("Unsaved");
  let downloads = 0;
  await page.route("**/_next/static/chunks/**", async (route) => {
    const response = await route.fetch();
    const code = await response.text();
    const body = code.replace("{ShortcutsDialog:", "{fault:missing(),ShortcutsDialog:");
    await (body !== code && ++downloads === 1 ? route.abort() : route.fulfill({ response, body }));
  });
  await editor.button("Shortcuts").click();
  await expect(page.getByText("Something went wrong")).toBeVisible();
  expect(downloads).toBe(2);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  page.on("dialog", (warning) => warning.accept());
  await editor.button("Reload").click();
  await editor.expectText("Unsaved");
  await page.close();
});
