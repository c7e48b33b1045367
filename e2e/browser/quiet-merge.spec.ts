import { expect, test } from "../support/fixtures";
import { expectAccessible, onWrite, openEditor, plan } from "./editor-page";

test("a clean merge can be made without asking, until that is turned off; an overlap still asks", async ({
  page,
  api,
}) => {
  const { path } = await api.create("documents", { body: plan });
  const read = async () => (await api.get(path)).body;
  async function theyReplace(old, text) {
    const { version, body } = await read();
    await api.save(path, version, { body: body.replace(old, text) });
  }
  const editor = await openEditor(page, path);
  await editor.replace("Monday", "Tuesday");
  await theyReplace("noon", "one");
  await editor.save();
  await editor.dialog.getByRole("checkbox", { name: "merge without asking" }).check();
  await expectAccessible(page);
  await editor.saveMerged();
  await editor.expectSaved(3);

  await openEditor(page, path);
  await editor.replace("Tuesday", "Friday");
  await theyReplace("the plans", "the maps");
  let letThrough = () => {};
  const typedOn = new Promise((resolve) => {
    letThrough = resolve;
  });
  await onWrite(page, path, (route) => typedOn.then(() => route.continue()), 1);
  await page.keyboard.press("ControlOrMeta+s");
  await editor.append(" Sou");
  letThrough();
  await expect(page.getByText("It was merged with your edits.")).toContainText("maps");
  await page.keyboard.type("p.");
  const merged = "Meet on Friday.\n\nBring the maps.\n\nLunch is at one.";
  await editor.expectText(`${merged} Soup.`);
  await expect(editor.status).toHaveText("Unsaved changes");
  expect(await read()).toMatchObject({ version: 5, body: merged });
  await editor.button("Show changes").click();
  await expect(page.getByRole("dialog", { name: "What was merged in" })).toContainText("maps");
  await page.keyboard.press("Escape");

  await editor.replace("Friday", "Sunday");
  await theyReplace("Friday", "Saturday");
  await editor.save();
  await editor.button("Keep mine").click();
  await editor.saveMerged();
  await editor.expectSaved(7);

  await editor.button("More actions").click();
  await page.getByRole("menuitem", { name: "Ask before merging" }).click();
  await expect(editor.button("More actions")).toBeFocused();
  await editor.replace("Sunday", "Monday");
  await theyReplace("maps", "keys");
  await editor.save();
  await expect(editor.dialog).toContainText("The changes do not overlap");
});
