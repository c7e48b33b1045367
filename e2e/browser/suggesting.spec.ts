import { expect } from "../support/fixtures";
import { expectAccessible, onWrite, openEditor, plan, reload } from "./editor-page";
import { chooseInMenu, reviewOf, sendDialog, sendSuggestion, startSuggesting } from "./suggestions-page";
import { press } from "./team-page";
import { expectLive, lineOf, test } from "./together-page";

const tuesday = plan.replace("Monday", "Tuesday");

test("a half-written suggestion outlives its tab, is sent once, and never reaches the item", async ({
  page,
  context,
  api,
}) => {
  const { path } = await api.create("documents", { title: "Plan", body: plan });
  const first = await openEditor(page, path);
  await first.replace("Monday", "Tuesday");
  await startSuggesting(page);
  await first.expectText(tuesday);
  await first.title.fill("New plan");
  await page.keyboard.press("ControlOrMeta+s");
  await sendDialog(page).getByLabel("Message").fill("Monday is a holiday");
  await onWrite(page, `${path}/suggestions`, async (route) => {
    await route.fetch();
    await route.abort();
  });
  await press(sendDialog(page), "Send suggestion");
  await expect(page.getByRole("alert").filter({ hasText: "still here" })).toBeVisible();
  await expectAccessible(page);
  await reload(page);
  await first.expectText(tuesday);
  await expect(first.status).toHaveText("Suggesting · Not sent yet");
  await page.close();

  const tab = await context.newPage();
  const editor = await openEditor(tab, path);
  await editor.expectText(plan);
  await press(tab, "Continue suggesting");
  await editor.expectText(tuesday);
  await press(tab, "Send suggestion");
  await sendSuggestion(tab);
  await editor.expectText(plan);
  await editor.expectSaved(1);
  await expect(editor.button("Continue suggesting")).toBeHidden();
  expect((await api.get(path)).body).toMatchObject({ version: 1, title: "Plan", body: plan });
  expect((await api.get(`${path}/suggestions`)).body.items).toMatchObject([
    { state: "open", title: "New plan", message: "Monday is a holiday" },
  ]);
});

test("a viewer suggests apart from the live text, and takes a rejected text up again @postgres", async ({
  meeting,
}) => {
  const { join, path, stored } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada", { role: "viewer" }), join("Bo")]);
  await bo.append(" Soup.");
  await expect(ada.body).toContainText("Soup.");
  await startSuggesting(ada.page);
  await ada.replace("Monday", "Tuesday");
  await ada.body.evaluate((body) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["x"], "map.png", { type: "image/png" }));
    body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(ada.page.getByText("Only those who may edit this page can attach")).toBeVisible();
  await bo.append(" Bread.");
  await press(ada.page, "Send suggestion");
  await sendSuggestion(ada.page);
  await press(ada.page, "Show it");
  await expect(reviewOf(ada.page).getByRole("button", { name: "Withdraw" })).toBeVisible();
  await expect(reviewOf(ada.page).getByRole("button", { name: "Accept" })).toBeHidden();
  await bo.expectText(`${plan} Soup. Bread.`);

  await meeting.api.post(`${path}/suggestions/1/reject`, { message: "Try Friday" });
  await expect(reviewOf(ada.page)).toContainText("Rejected by Admin");
  await press(ada.page, "Suggest again");
  await expect(ada.body).toContainText("Tuesday");
  await ada.replace("Tuesday", "Friday");
  await press(ada.page, "Send suggestion");
  await sendSuggestion(ada.page);

  await press(bo.page, "Suggestions, 1 open");
  await bo.page.getByRole("link", { name: "Suggestion 2" }).click();
  await expect(reviewOf(bo.page, 2)).toContainText("Suggested by Ada");
  await press(bo.page, "Accept");
  const accepted = `${plan.replace("Monday", "Friday")} Soup. Bread.`;
  await bo.expectText(accepted);
  expect((await stored()).body).toBe(accepted);
  await expect(ada.page.getByText("Suggested by Ada, accepted by Bo")).toBeVisible();
});

test("an overlap is sent as a suggestion, and its reviewer decides it", async ({ page, api }) => {
  const { path } = await api.create("documents", { title: "Plan", body: plan });
  const editor = await openEditor(page, path);
  await editor.replace("Monday", "Tuesday");
  const friday = plan.replace("Monday", "Friday");
  await api.save(path, 1, { title: "Plan", body: friday });
  await press(page, "Review overlaps");
  await press(editor.dialog, "Send as suggestion");
  await sendSuggestion(page);
  await editor.expectText(friday);

  await chooseInMenu(page, "Suggestions");
  await page.getByRole("link", { name: "Suggestion 1" }).click();
  await press(page, "Accept");
  await press(editor.dialog, "Keep suggested");
  await expect(editor.dialog).not.toContainText("Your edit");
  await editor.saveMerged();
  await editor.expectText(tuesday);
  await editor.expectSaved(3);
  await press(page, "History");
  await page.getByRole("link", { name: "Suggestion 1" }).click();
  await expect(reviewOf(page)).toContainText("as version 3");
});

test("what overlaps the live text is sent without the others' typing", async ({ meeting }) => {
  const { join, path, stored } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada", { before: lineOf }), join("Bo")]);
  await bo.append(" Soup.");
  await expect(ada.body).toContainText("Soup.");
  await ada.line.cut();
  await ada.replace("Monday", "Tuesday");
  await bo.replace("Monday", "Friday");
  await bo.replace("Soup", "Stew");
  await expectLive(bo);
  await ada.page.clock.setSystemTime(Date.now() + 60_000);
  await ada.status.click();
  ada.line.mend();
  await press(ada.dialog, "Send as suggestion");
  await sendSuggestion(ada.page);
  await expectLive(ada);
  await ada.expectText(`${plan.replace("Monday", "Friday")} Stew.`);

  const { base_version, body } = (await meeting.api.get(`${path}/suggestions/1`)).body;
  const base = (await meeting.api.get(`${path}/versions/${base_version}`)).body.body;
  expect(body).toBe(base.replace(/Monday|Friday/, "Tuesday"));
  expect((await stored()).body).not.toContain("Tuesday");
});

test("some changes are accepted, only over the version shown, beside the reviewer's own edits", async ({
  page,
  api,
}) => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const { path } = await api.create("documents", { title: "Plan", body: crlf(plan) });
  const editor = await openEditor(page, path);
  await editor.title.fill("My plan");
  await api.post(`${path}/suggestions`, { base_version: 1, body: crlf(tuesday.replace("noon", "one")) });
  await press(page, "Suggestions, 1 open");
  await page.getByRole("link", { name: "Suggestion 1" }).click();
  const lunch = page.getByRole("checkbox", { name: "“noon” to “one”" });
  await lunch.uncheck();
  await expectAccessible(page);

  await api.save(path, 1, { title: "Plan", body: crlf(plan.replace("plans", "maps")) });
  await press(page, "Accept");
  await expect(reviewOf(page).getByRole("alert")).toContainText("Not accepted yet");
  await expect(reviewOf(page)).toContainText("Bring the maps.");
  await expect(lunch).not.toBeChecked();
  expect((await api.get(path)).body.version).toBe(2);
  await press(page, "Accept");
  await expect(page.getByText("Suggestion accepted in part, as version 3.")).toBeVisible();
  expect((await api.get(path)).body).toMatchObject({ title: "Plan", body: crlf(tuesday.replace("plans", "maps")) });
  await expect(editor.title).toHaveValue("My plan");
  await expect(editor.button("Suggestions")).toBeHidden();
});
