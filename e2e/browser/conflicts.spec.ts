import { expect, test } from "../support/fixtures";
import { expectAccessible, openEditor, plan } from "./editor-page";

for (const [collection, refusal] of [
  ["documents", 412],
  ["articles", 409],
]) {
  test.describe(collection, () => {
    /** Two tabs edit one item. The second saves first, and then the first is refused. */
    async function collide({ page, secondTab, api }, editMine, editTheirs) {
      const { path } = await api.create(collection, { title: "Plan", body: plan });
      const [mine, theirs] = await Promise.all([openEditor(page, path), openEditor(secondTab, path)]);
      await editMine(mine);
      await editTheirs(theirs);
      await theirs.save();
      await theirs.expectSaved(2);
      await Promise.all([page.waitForResponse((response) => response.status() === refusal), mine.save()]);
      await expect(mine.dialog).toContainText("Version 2 was saved elsewhere just now");
      return { mine, theirs, path, stored: async () => (await api.get(path)).body };
    }
    const day = (name) => (editor) => editor.replace("Monday", name);
    const lunch = (editor) => editor.replace("noon", "one");

    test(`a ${refusal} with no overlap is combined, and one click saves it with no GET @postgres`, async ({
      page,
      secondTab,
      api,
    }) => {
      const { mine, theirs, path, stored } = await collide({ page, secondTab, api }, day("Tuesday"), lunch);
      await expect(mine.dialog.getByRole("insertion")).toHaveText([/Tuesday/, /one/]);
      expect((await stored()).version).toBe(2);
      const methods = [];
      page.on("request", (request) => request.url().endsWith(path) && methods.push(request.method()));
      await mine.saveMerged();
      await mine.expectSaved(3);
      expect(methods).toEqual([refusal === 412 ? "PUT" : "PATCH"]);
      const merged = plan.replace("Monday", "Tuesday").replace("noon", "one");
      expect((await stored()).body).toBe(merged);
      await mine.expectText(merged);
      await theirs.expectText(merged);
    });

    for (const [choice, days] of [
      ["Keep mine", ["Tuesday"]],
      ["Keep theirs", ["Friday"]],
      ["Keep both", ["Friday", "Tuesday"]],
    ]) {
      test(`${choice} saves just that @postgres`, async ({ page, secondTab, api }) => {
        const { mine, stored } = await collide({ page, secondTab, api }, day("Tuesday"), day("Friday"));
        await expect(mine.button("Save merged version")).toBeDisabled();
        await mine.button(choice).click();
        await mine.saveMerged();
        await mine.expectSaved(choice === "Keep theirs" ? 2 : 3);
        const { body } = await stored();
        expect(body.match(/\w+day/g).sort()).toEqual(days);
        expect(body).toContain("\n\nBring the plans.\n\nLunch is at noon.");
        await mine.expectText(body);
      });
    }

    test("an overlap in the title can be written by hand @postgres", async ({ page, secondTab, api }) => {
      const retitle = (title) => (editor) => editor.title.fill(title);
      const { mine, stored } = await collide({ page, secondTab, api }, retitle("Agenda"), retitle("Schedule"));
      await mine.button("Edit by hand").click();
      await mine.dialog.getByRole("textbox").fill("Agenda and schedule");
      await mine.saveMerged();
      await mine.expectSaved(3);
      expect(await stored()).toMatchObject({ title: "Agenda and schedule", body: plan });
    });

    test("a third save during the dialog is merged in, and the choice is kept @postgres", async ({
      page,
      secondTab,
      api,
    }) => {
      const { mine, theirs, stored } = await collide({ page, secondTab, api }, day("Tuesday"), day("Friday"));
      await mine.button("Keep mine").click();
      await lunch(theirs);
      await theirs.save();
      await theirs.expectSaved(3);
      await mine.saveMerged();
      await expect(mine.dialog).toContainText("Version 3 was saved");
      await expect(mine.button("Keep mine")).toHaveAttribute("aria-pressed", "true");
      await mine.saveMerged();
      await mine.expectSaved(4);
      expect((await stored()).body).toBe(plan.replace("Monday", "Tuesday").replace("noon", "one"));
    });

    test("a third save to the same words asks again @postgres", async ({ page, secondTab, api }) => {
      const { mine, path } = await collide({ page, secondTab, api }, day("Tuesday"), day("Friday"));
      await mine.button("Keep theirs").click();
      await api.save(path, 2, { body: plan.replace("Monday", "Sunday") });
      await mine.saveMerged();
      await expect(mine.dialog).toContainText("Sunday");
      await expect(mine.button("Save merged version")).toBeDisabled();
      await expect(mine.button("Save merged version")).toBeFocused();
    });

    test("Cancel keeps the typed text, and the next save asks again @postgres", async ({ page, secondTab, api }) => {
      const { mine, stored } = await collide({ page, secondTab, api }, day("Tuesday"), day("Friday"));
      await mine.button("Cancel").click();
      await mine.expectText(plan.replace("Monday", "Tuesday"));
      await expect(mine.status).toHaveText("Unsaved changes");
      await expect(mine.button("Save")).toBeFocused();
      await mine.save();
      await expect(mine.dialog).toBeVisible();
      expect((await stored()).version).toBe(2);
    });

    async function editWhileDeleted({ page, secondTab, api }) {
      const { path } = await api.create(collection);
      const [mine, theirs] = await Promise.all([openEditor(page, path), openEditor(secondTab, path)]);
      await mine.append(" of mine");
      await theirs.button("Delete").click();
      await expect(page.getByText("was deleted. Your unsaved text is still here.")).toBeVisible();
      await mine.expectText("World of mine");
      await mine.save();
      await expect(mine.dialog).toContainText("was deleted");
      return { mine, path };
    }

    test("a save to a deleted item can restore it @postgres", async ({ page, secondTab, api }) => {
      const { mine, path } = await editWhileDeleted({ page, secondTab, api });
      await expectAccessible(page);
      await mine.button("Restore with my edits").click();
      await mine.expectSaved(4);
      expect((await api.get(path)).body.body).toBe("World of mine");
    });

    test("a save to a deleted item can become a copy @postgres", async ({ page, secondTab, api }) => {
      const { mine, path } = await editWhileDeleted({ page, secondTab, api });
      await mine.button("Save a copy").click();
      await mine.expectSaved(1);
      expect((await api.get(new URL(page.url()).pathname.replace("/edit", ""))).body.body).toBe("World of mine");
      expect((await api.get(path)).status).toBe(404);
    });

    test("a delete that meets an unseen edit shows it first", async ({ page, api }) => {
      const { path } = await api.create(collection, { body: plan });
      const editor = await openEditor(page, path);
      await editor.append("!");
      await api.save(path, 1, { body: plan.replace("Monday", "Friday") });
      await editor.button("Delete").click();
      await expect(editor.dialog.getByRole("insertion")).toHaveText(/Friday/);
      expect((await api.get(path)).status).toBe(200);
      await editor.button("Delete anyway").click();
      await expect(editor.button("Undo")).toBeVisible();
      expect((await api.get(path)).status).toBe(404);
    });
  });
}

test("a long text is merged in a worker, with its unchanged stretches folded", async ({ page, api }) => {
  const body = Array.from({ length: 3000 }, (_, n) => `Paragraph ${n} of a long text.`).join("\r\n\r\n");
  const { path } = await api.create("documents", { body });
  const [worker, editor] = await Promise.all([page.waitForEvent("worker"), openEditor(page, path)]);
  await worker.evaluate(() => addEventListener("message", () => Object.assign(globalThis, { merged: true })));
  await editor.append(" The end.");
  await api.save(path, 1, { body: body.replace("Paragraph 7 ", "Part 7 ") });
  await editor.save();
  await expect(editor.button(/Show [\d,]+ unchanged lines/)).toHaveCount(2);
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe(`${body.replace("Paragraph 7 ", "Part 7 ")} The end.`);
  expect(await worker.evaluate(() => globalThis.merged)).toBe(true);
});

test("the same new paragraph on both sides appears once, and no character is split", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: "今天下雨 😀\n\nBetween.\n\nThe end." });
  const editor = await openEditor(page, path);
  await editor.body.fill("今天下雪 😁\n\nBetween.\n\nThe end.\n\nShared.");
  await api.save(path, 1, { body: "今天下雾 😂\n\nBetween.\n\nThe end.\n\nShared." });
  await editor.save();
  await expect(editor.dialog).toContainText("😂");
  const marks = await editor.dialog
    .locator("ins, del")
    .evaluateAll((all) => all.map((mark) => mark.textContent.isWellFormed()));
  expect(marks).not.toContain(false);
  for (const button of await editor.button("Keep mine").all()) await button.click();
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe("今天下雪 😁\n\nBetween.\n\nThe end.\n\nShared.");
});
