import { randomUUID } from "node:crypto";
import { fileUrl } from "../../lib/files/urls";
import { writeFiles } from "../support/files";
import { expect, test } from "../support/fixtures";
import { newPath, upload } from "../support/uploads";
import { dragOver } from "./dragging";
import { expectAccessible, openEditor, plan } from "./editor-page";

const drawing = (inside = "") => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">${inside}</svg>`;

const paste = (body, name: string, text = "") =>
  body.evaluate(
    (target, { name, text }) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(["bytes"], name));
      clipboardData.setData("text/plain", text);
      target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    { name, text },
  );

/** Holds each upload until the test decides what becomes of it. */
async function holdUploads(page) {
  const held = [];
  await page.route("**/files/**", (route) =>
    route.request().method() === "PUT" ? held.push(route) : route.fallback(),
  );
  return async () => {
    await expect.poll(() => held.length).toBeGreaterThan(0);
    return held.shift();
  };
}

test("files that are dropped, chosen or pasted are attached and linked", async ({ page, api, client, workspace }) => {
  const folder = randomUUID();
  const { id, path } = await api.create("documents", { folder, body: "One\n\nTwo" });
  const editor = await openEditor(page, path);
  writeFiles(workspace.folder, { "Floor plan [2].svg": drawing(), "costs.pdf": "%PDF" });
  const drop = await dragOver(editor.body.getByText("Two"), workspace, "Floor plan [2].svg", "costs.pdf");
  await expect(page.getByText("Drop to import")).toBeHidden();
  await drop();
  const dropped = String.raw`![Floor plan \[2\]](attachments/Floor%20plan%20%5B2%5D.svg) [costs.pdf](attachments/costs.pdf)`;
  await expect(editor.body).toContainText(dropped);
  await expect(editor.body).toContainText(/^OneT?\s?!\[.*\) T?wo$/);
  await expect(page.getByRole("dialog")).toBeHidden();

  await editor.body.fill("");
  const chooser = page.waitForEvent("filechooser");
  await editor.button("Attach a file").press("Enter");
  await (await chooser).setFiles({ name: "costs.pdf", mimeType: "application/pdf", buffer: Buffer.from("other") });
  const chosen = "[costs (2).pdf](attachments/costs%20%282%29.pdf)";
  await editor.expectText(chosen);
  await paste(editor.body, "image.png", "1\t2");
  await editor.expectText(`${chosen}1\t2`);
  await paste(editor.body, "image.png");
  await expect(editor.body).toContainText(/2 !\[image-[\d-]+\]\(attachments\/image-[\d-]+\.png\)$/);

  const { items } = (await api.get(`/tree?folder=${folder}/attachments`)).body;
  expect(items).toHaveLength(4);
  const costs = await api.put(fileUrl(`${folder}/attachments/costs.pdf`), "", { "if-none-match": "*" });
  expect(costs.body.current).toMatchObject({ size: 4, item: { collection: "documents", id } });

  // After a move the name is free, but the page's link by that name still leads to the first file.
  await editor.save();
  await editor.expectSaved(2);
  await client.documents.update(id, () => ({ folder: `${folder}-moved` }));
  await editor.expectSaved(3);
  await paste(editor.body, "costs (2).pdf");
  await expect(editor.body).toContainText("[costs (2) (2).pdf]");
});

test("an upload that is slow, fails, is cancelled or is left behind never touches the text", async ({ page, api }) => {
  const folder = randomUUID();
  const { path } = await api.create("documents", { folder, body: plan });
  const editor = await openEditor(page, path);
  const nextUpload = await holdUploads(page);
  await editor.append(" See ");
  await paste(editor.body, "map.png");
  const slow = await nextUpload();
  await expect(page.getByRole("progressbar", { name: "Upload" })).toBeVisible();
  await page.keyboard.type(" for the way.");
  await editor.body.press("ControlOrMeta+Home");
  await page.keyboard.type("Note: ");
  await editor.save();
  await editor.expectSaved(2);
  const typed = `Note: ${plan} See  for the way.`;
  expect((await api.get(path)).body.body).toBe(typed);

  // It is stored, but the answer is lost.
  await slow.fetch({ postData: "bytes" });
  await slow.abort();
  await expect(page.getByRole("alert").filter({ hasText: "The upload of “map.png” failed" })).toBeVisible();
  await paste(editor.body, "unwanted.png");
  await nextUpload();
  await expectAccessible(page);
  await editor.button("Cancel upload").click();
  await editor.expectText(typed);
  await editor.button("Try again").click();
  await (await nextUpload()).continue();
  await editor.expectText(`Note: ${plan} See ![map](attachments/map.png) for the way.`);
  await page.keyboard.press("ControlOrMeta+z");
  await editor.expectText(typed);

  await paste(editor.body, "late.png");
  await nextUpload();
  await editor.sidebar.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByText("You left before “late.png” could be attached.")).toBeVisible();
  expect((await api.get(path)).body).toMatchObject({ version: 2, body: typed });
  expect((await api.get(`/tree?folder=${folder}/attachments`)).body.items).toMatchObject([{ name: "map.png" }]);
});

test("no upload runs a script in our origin, and an SVG still shows as a picture", async ({ browser, api }) => {
  // A page of its own, since the browser logs an error for each script that it refuses.
  const page = await browser.newPage({ baseURL: api.url });
  const script = "localStorage.ran = 'yes'";
  const contents = { "a.svg": drawing(`<script>${script}</script>`), "a.html": `<script>${script}</script>` };
  const urlOf = async (name, bytes) => fileUrl((await upload(api, newPath(name), bytes)).path);
  for (const [name, bytes] of Object.entries(contents)) {
    const url = await urlOf(name, bytes);
    await page.goto("/trash");
    const download = page.waitForEvent("download");
    await page.evaluate((url) => location.assign(url), url);
    expect((await download).suggestedFilename()).toBe(name);

    // The sandbox holds by itself, should a proxy drop the header that makes it a download.
    await page.route(url, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), "content-disposition": "inline" } });
    });
    await page.goto(url);
    expect(await page.evaluate(() => origin)).toBe("null");
  }
  for (const name of ["a.txt", "a.png"]) await page.goto(await urlOf(name, contents["a.html"]));

  await page.goto("/trash");
  const urls = { picture: await urlOf("b.svg", contents["a.svg"]), code: await urlOf("b.js", script) };
  const outcome = await page.evaluate(async ({ picture, code }) => {
    const load = (tag, src) =>
      new Promise<HTMLImageElement | undefined>((resolve) => {
        const element = document.body.appendChild(document.createElement(tag));
        Object.assign(element, { onload: () => resolve(element), onerror: () => resolve(undefined), src });
      });
    const [image, loaded] = [await load("img", picture), await load("script", code)];
    return { width: image?.naturalWidth, loaded: Boolean(loaded), ran: localStorage.ran };
  }, urls);
  expect(outcome).toEqual({ width: 40, loaded: false, ran: undefined });
  await page.close();
});
