import { zipSync } from "fflate";
import { tooNew } from "../support/browser-support";
import { expect, test } from "../support/fixtures";
import { startTeam } from "../support/team";
import { openEditor, plan, reload } from "./editor-page";

/** Runs in the page or in a worker, before its own code. */
function remove(names) {
  const { Iterator } = globalThis;
  const roots = { Iterator, TypedArray: Object.getPrototypeOf(Uint8Array), Window: { prototype: globalThis } };
  for (const name of names) {
    const path = name.replace(/_static$/, "").split(".");
    const last = path.pop();
    const owner = path.reduce((parent, key) => (parent === globalThis && roots[key]) || parent?.[key], globalThis);
    const isApi = name.endsWith("_static") || names.includes(`${name}_static`);
    if (owner && !name.endsWith("_static")) Reflect.deleteProperty(owner.prototype ?? {}, last);
    if (owner && (name.endsWith("_static") || !isApi) && last !== path.at(-1)) Reflect.deleteProperty(owner, last);
  }
}

// The check of our own source cannot see what libraries use.
test("the main journey works without what the oldest browsers that Next.js targets lack", async ({
  page,
  context,
  workspace,
}) => {
  const script = `(${remove})(${JSON.stringify([...tooNew.keys()])});`;
  await context.addInitScript(script);
  // A worker gets no init script.
  await context.route("**/_next/static/chunks/**", async (route) => {
    const response = await route.fetch();
    const prelude = `if (!globalThis.document && !globalThis.isOld) { globalThis.isOld = true; ${script} }\n`;
    await route.fulfill({ response, body: prelude + (await response.text()) });
  });
  const server = await workspace.serve();
  const { session, email, password } = (await startTeam(server)).admin;
  await context.request.post(`${server.url}/session`, { data: { email, password }, headers: { origin: server.url } });
  // Long enough to be merged in a worker.
  const filler = `${"Some words to fill the page. ".repeat(20)}\n\n`.repeat(20);
  const { path } = await session.create("documents", { title: "Plan", body: `${filler}${plan} On` });
  const editor = await openEditor(page, path, server.url);
  expect(await page.evaluate(() => [new URLSearchParams().size, Promise.withResolvers])).toEqual([
    undefined,
    undefined,
  ]);

  await editor.append(" Tuesday.");
  await reload(page);
  await expect(editor.status).toContainText("Unsaved");
  await session.save(path, 1, { body: `${filler}${plan} On Friday.` });
  await editor.save();
  await editor.button("Keep mine").click();
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await session.get(path)).body.body).toBe(`${filler}${plan} On Tuesday.`);

  await editor.button("Preview").click();
  await editor.button("History").click();
  await expect(page.getByRole("insertion").first()).toContainText("Tuesday");
  await page.keyboard.press("Escape");

  await editor.button("Import").click();
  const buffer = Buffer.from(zipSync({ "Hours.md": Buffer.from("The Café opens at nine.") }));
  const chooser = page.waitForEvent("filechooser");
  await editor.button("Choose files").click();
  await (await chooser).setFiles({ name: "notes.zip", mimeType: "application/zip", buffer });
  await expect(page.getByText("1 created.")).toBeVisible();
  await editor.button("Done").click();
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("cafe");
  await expect(page.getByRole("option")).toHaveText([/^Hours/]);

  await page.goto(`${server.url}/settings`);
  await expect(page.getByLabel("Role of Admin")).toBeVisible();
  await context.unrouteAll({ behavior: "ignoreErrors" });
});
