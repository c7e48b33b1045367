import { expect, test } from "../support/fixtures";
import { openEditor, plan } from "./editor-page";
import { test as teamTest } from "./team-page";

/** Types Tuesday over Monday with real keys, while someone else saves Friday, and saves. */
async function collide({ page, api }, body = plan) {
  const { path } = await api.create("documents", { body });
  const editor = await openEditor(page, path);
  await editor.typeOver("Monday", "Tuesday");
  await api.save(path, 1, { body: body.replace("Monday", "Friday") });
  await editor.save();
  const wording = editor.dialog.getByLabel("Your wording");
  return { editor, path, wording, stored: async () => (await api.get(path)).body };
}

test("retyped wording outlives a look at their side, and stays a paragraph", async ({ page, api }) => {
  const { editor, wording, stored } = await collide({ page, api }, "Meet on Monday.\n\n---\n");
  await editor.button("Keep mine").click();
  await editor.button("Edit by hand").dblclick();
  const typed = (await wording.inputValue()).trim().replace("Tuesday", "Sunday");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(typed);
  await editor.button("Keep theirs").click();
  await editor.button("Edit by hand").click();
  await expect(wording).toHaveValue(typed);
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await stored()).body).toBe("Meet on Sunday.\n\n---\n");
});

test("undo acts only where the focus is", async ({ page, api }) => {
  const { editor, wording, stored } = await collide({ page, api });
  const undo = async () => {
    for (let times = 0; times < 10; times++) await page.keyboard.press("ControlOrMeta+z");
  };
  await editor.button("Cancel").click();
  await editor.title.focus();
  await undo();
  await page.keyboard.press("ControlOrMeta+k");
  await undo();
  await page.keyboard.press("Escape");
  await editor.title.press("End");
  await page.keyboard.type(" there");
  await editor.save();
  await editor.button("Edit by hand").click();
  const offered = await wording.inputValue();
  await page.keyboard.type("oops");
  await undo();
  await expect(wording).toHaveValue(offered);
  await editor.button("Keep mine").click();
  await undo();
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect(await stored()).toMatchObject({ title: "Hello there", body: plan.replace("Monday", "Tuesday") });
});

test("the title is undone and redone after the body was typed in", async ({ page, api }) => {
  const editor = await openEditor(page, (await api.create("documents", { body: plan })).path);
  await editor.title.press("End");
  await page.keyboard.insertText(" there");
  await editor.append(" Soup.");
  await editor.title.press("ControlOrMeta+z");
  await expect(editor.title).toHaveValue("Hello");
  await editor.title.press("ControlOrMeta+Shift+z");
  await page.keyboard.type("!");
  await expect(editor.title).toHaveValue("Hello there!");
  await editor.expectText(`${plan} Soup.`);
});

test("Keep theirs everywhere saves nothing, and undo then makes up no text", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan });
  const editor = await openEditor(page, path);
  await editor.typeOver("Monday", "Tuesday");
  await editor.title.press("End");
  await page.keyboard.type(" mine");
  await api.save(path, 1, { title: "Theirs", body: plan.replace("Monday", "Friday") });
  await editor.save();
  await expect(editor.button("Keep theirs")).toHaveCount(2);
  for (const button of await editor.button("Keep theirs").all()) await button.click();
  await expect(editor.dialog).toContainText("Nothing to save: this is the same as version 2");
  await editor.saveMerged();
  await editor.expectSaved(2);
  for (const field of [editor.title, editor.body]) {
    for (const keys of ["ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+Shift+z"]) await field.press(keys);
  }
  await editor.expectText(plan.replace("Monday", "Friday"));
  await expect(editor.title).toHaveValue("Theirs");
  expect((await api.get(path)).body.version).toBe(2);
});

test("a version that lands during the dialog is counted, and shown before the save", async ({ page, api }) => {
  const { editor, path } = await collide({ page, api });
  await editor.button("Keep mine").click();
  await expect(editor.dialog).toContainText("Ready to save as version 3");
  await api.save(path, 2, { body: plan.replace("Monday", "Friday").replace("noon", "one") });
  await expect(editor.dialog).toContainText(/Version 3 has arrived.*version 4/);
  await editor.button("Save merged version").press("Enter");
  await expect(editor.dialog).toContainText("Ready to save as version 4");
  await expect(editor.button("Save merged version")).toBeFocused();
});

teamTest("everyone who saved meanwhile is named", async ({ page, team }) => {
  const { path } = await team.admin.session.create("documents", { body: plan });
  const [ada, bo] = [await team.invite("Ada"), await team.invite("Bo")];
  const editor = await team.edit(page, team.admin, path);
  await editor.replace("Monday", "Tuesday");
  await ada.session.save(path, 1, { body: plan.replace("Monday", "Friday") });
  await bo.session.save(path, 2, { body: plan.replace("Monday", "Friday").replace("noon", "one") });
  await expect(page.getByText(/Bo saved version 3 .*after changes by Ada/)).toBeVisible();
  await editor.save();
  await expect(editor.dialog).toContainText(/Bo saved version 3 .*after changes by Ada/);
  await expect(editor.dialog.getByRole("group")).toContainText("Edit by Ada or Bo");
  await expect(editor.dialog.getByText("Ada or Bo", { exact: true })).toBeVisible();
  await editor.button("Cancel").click();
  await editor.button("History").click();
  await page.getByLabel("Compare with").selectOption("3");
  await expect(page.getByText("Changes from version 1 to version 3, by Ada and Bo")).toBeVisible();
});
