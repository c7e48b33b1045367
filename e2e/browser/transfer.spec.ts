import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { zipWithRawName } from "../../lib/transfer/testing/samples";
import { exportedIn, writeFiles } from "../support/files";
import { expect, test } from "../support/fixtures";
import { startTeam } from "../support/team";
import { dragOver, drop } from "./dragging";
import { expectAccessible, openEditor, plan } from "./editor-page";

const dialogOn = (page) => page.getByRole("dialog", { name: "Import" });
const summaryOn = (page) => dialogOn(page).getByRole("status");
const titlesIn = async (workspace) =>
  (await workspace.query("select title from items order by id")).map(({ title }) => title);
const notes = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`in/Note ${i + 1}.md`, "Text"]));

async function openHome(page, url) {
  await page.goto(url);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
}

async function pick(page, button, paths) {
  const chooser = page.waitForEvent("filechooser");
  await dialogOn(page).getByRole("button", { name: button }).click();
  await (await chooser).setFiles(paths);
}

async function downloaded(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("a file, a folder and a zip dropped on the editor are imported, not pasted", async ({ page, workspace }) => {
  const { url, api } = await workspace.serve();
  const editor = await openEditor(page, (await api.create("documents", { title: "Open", body: plan })).path, url);
  writeFiles(workspace.folder, {
    "Notepad.txt": Buffer.from("\ufeff# Café 語\r\n![](in/sub/photo.png) ![](gone.png)", "utf16le"),
    ...notes(120),
    "in/sub/Latin.md": Buffer.from("Café au lait", "latin1"),
    "in/sub/photo.png": "",
    "a.zip": zipSync({ "Zipped é.MD": Buffer.from("Text"), "__MACOSX/._x.md": Buffer.from("x") }),
  });
  const letGo = await dragOver(editor.body, workspace, "Notepad.txt", "in", "a.zip");
  await expect(page.getByText("Drop to import")).toBeVisible();
  await letGo();

  await expect(summaryOn(page)).toHaveText("123 created, 1 skipped, 1 not imported.");
  await expect(page.getByText("Drop to import")).toBeHidden();
  await expect(dialogOn(page)).toContainText(/not valid UTF-8.*in\/sub\/Latin\.md/);
  await expect(dialogOn(page)).toContainText("1 picture is missing, on 1 page.Café 語Notepad.txtPicture: gone.png");
  await dialogOn(page).getByRole("button", { name: "Show 118 more" }).click();
  await expect(dialogOn(page).getByRole("link")).toHaveCount(123);
  await dialogOn(page).getByRole("searchbox").fill("ZIPPED");
  await expect(dialogOn(page).getByRole("listitem")).toHaveText(["Zipped éa/Zipped é.MD"]);
  await editor.button("Done").click();
  await editor.expectText(plan);
  await editor.expectSaved(1);
  await expect(editor.sidebar.getByRole("link", { name: /Café 語|Notepad/ })).toBeVisible();
  expect((await titlesIn(workspace)).slice(0, 4)).toEqual(["Open", "Café 語", "Note 1", "Note 2"]);
});

for (const width of [1280, 375]) {
  test(`the pickers import files and a folder, accessibly, at ${width} px`, async ({ page, workspace }) => {
    await page.setViewportSize({ width, height: 800 });
    await openHome(page, (await workspace.serve()).url);
    writeFiles(workspace.folder, { "<b>One.md": "Text", "in/sub/Two.md": "Text", "in/.trash/Old.md": "Text" });
    writeFiles(workspace.folder, { "a.zip": zipWithRawName([0x95, 0x5c]) });
    if (width < 768) await page.getByRole("button", { name: "Open sidebar" }).click();
    const open = () => page.getByRole("button", { name: "Import" }).click();

    await open();
    await expect(dialogOn(page)).toBeVisible();
    await expectAccessible(page);
    await pick(page, "Choose a folder", join(workspace.folder, "in"));
    await expect(summaryOn(page)).toHaveText("1 created, 1 skipped.");
    await expect(dialogOn(page)).toContainText(/Hidden.*in\/\.trash.*in\/sub\/Two\.md/);
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await open();
    await dialogOn(page).getByLabel("Into folder").fill("old");
    await pick(
      page,
      "Choose files",
      ["<b>One.md", "a.zip"].map((name) => join(workspace.folder, name)),
    );
    await expect(summaryOn(page)).toHaveText("1 created, 1 not imported.");
    await dialogOn(page).getByLabel("Encoding").selectOption("shift_jis");
    await expect(dialogOn(page)).toContainText("A name then reads: 表.md");
    await expectAccessible(page);
    await dialogOn(page).getByRole("button", { name: "Import again" }).click();
    await expect(summaryOn(page)).toHaveText("1 created, 1 unchanged.");
    await expect(dialogOn(page)).toContainText("old/a/表.md");
    await dialogOn(page).getByRole("link", { name: "<b>One" }).click();
    await expect(page).toHaveTitle(/^<b>One/);
    expect(await titlesIn(workspace)).toEqual(["Two", "<b>One", "表"]);
  });
}

test("an import shows its progress, and says what it made when stopped", async ({ page, workspace }) => {
  await openHome(page, (await workspace.serve()).url);
  writeFiles(workspace.folder, notes(410));
  const held = [];
  await page.route("**/batch", (route) => held.push(route));
  await drop(page.getByRole("main"), workspace, "in");
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await expect(summaryOn(page)).toHaveText("Importing: 200 of 410 files");
  await expect.poll(() => held.length).toBe(2);
  await expectAccessible(page);

  await drop(dialogOn(page), workspace, "in");
  await expect(page.getByText("An import is running.")).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await held[1].continue();
  await expect(summaryOn(page)).toHaveText("400 created, 10 not imported.");
  expect(await titlesIn(workspace)).toHaveLength(400);
});

test("an exported item, edited and dropped back, merges with what changed meanwhile", async ({ page, workspace }) => {
  const { url, api } = await workspace.serve();
  const editor = await openEditor(page, (await api.create("documents", { title: "Café", body: plan })).path, url);
  await editor.replace("noon", "one");
  const { name, bytes } = await downloaded(editor.button("Export as Markdown"));
  expect(name).toBe("Café.md");
  await expect(page.getByText("without your unsaved edits")).toBeVisible();
  await editor.save();
  await editor.expectSaved(2);

  writeFiles(workspace.folder, { [name]: bytes.toString().replace("Monday", "Friday") });
  await drop(editor.body, workspace, name);
  await expect(summaryOn(page)).toHaveText("1 updated.");
  await editor.button("Done").click();
  await editor.expectText(plan.replace("noon", "one").replace("Monday", "Friday"));
});

test("each round of an exported file applies, and an overlap opens the dialog", async ({ page, workspace }) => {
  const { url, api, client } = await workspace.serve();
  const { id, path } = await api.create("documents", { title: "Plan", body: plan });
  const exported = await client.documents.export(id);
  const editor = await openEditor(page, path, url);
  const done = () => editor.button("Done").click();
  function round(body) {
    writeFiles(workspace.folder, { "Plan.md": exported.replace(plan, body) });
    return drop(editor.body, workspace, "Plan.md");
  }
  for (const body of [`${plan}\n\nA line.`, plan]) {
    await round(body);
    await expect(summaryOn(page)).toHaveText("1 updated.");
    await expect(dialogOn(page).getByText("is taken out")).toHaveCount(body === plan ? 1 : 0);
    await done();
    await editor.expectText(body);
  }

  await api.save(path, 3, { body: plan.replace("Monday", "Friday") });
  await round(plan.replace("Monday", "Tuesday"));
  await editor.button("Keep mine").click();
  await expectAccessible(page);
  await editor.button("Cancel").click();
  await expect(summaryOn(page)).toHaveText("1 not imported.");
  await expect(dialogOn(page).and(page.locator(":focus-within"))).toBeVisible();
  await editor.button("Resolve Plan.md").click();
  await api.save(path, 4, { title: "Plans" });
  await editor.saveMerged();
  await expect(editor.dialog).toContainText("while you were merging");
  await editor.saveMerged();
  await expect(summaryOn(page)).toHaveText("1 updated.");
  await expect(dialogOn(page).and(page.locator(":focus-within"))).toBeVisible();
  await done();
  await editor.expectText(plan.replace("Monday", "Tuesday"));

  await round(plan.replace("Monday", "Sunday"));
  await expect(summaryOn(page)).toHaveText("1 updated.");
  expect((await api.get(path)).body).toMatchObject({ title: "Plans", body: plan.replace("Monday", "Sunday") });
});

test("a viewer can export everything, and cannot import", async ({ page, context, workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  await admin.session.create("documents", { title: "Team" });
  await admin.session.create("documents", { title: "Secret", visibility: "private" });
  const { email, password } = await invite("Viewer", "viewer");
  await context.request.post(`${server.url}/session`, { data: { email, password }, headers: { origin: server.url } });
  await openHome(page, server.url);

  const { name, bytes } = await downloaded(page.getByRole("link", { name: "Export everything" }));
  expect(name).toMatch(/^keepboth-.*\.zip$/);
  expect(Object.keys(exportedIn(bytes))).toEqual(["Team.md"]);

  await expect(page.getByRole("button", { name: "Import" })).toHaveCount(0);
  writeFiles(workspace.folder, { "a.md": "Text" });
  await drop(page.getByRole("main"), workspace, "a.md");
  await expect(page.getByText("Viewers cannot import.")).toBeVisible();
  expect(await titlesIn(workspace)).toEqual(["Team", "Secret"]);
});
