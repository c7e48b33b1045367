import { Webhook } from "standardwebhooks";
import { expect } from "../support/fixtures";
import { allowReceivers, test } from "../support/receiver";
import { expectAccessible } from "./editor-page";
import { press } from "./team-page";

test("an admin adds a webhook, tests it, reads its log, and removes it", async ({ page, workspace, receiver }) => {
  const { url, api, client } = await workspace.serve(allowReceivers);
  await page.goto(url);
  await page.getByRole("link", { name: "Settings" }).click();
  await press(page, "Add webhook");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Address").fill("chat");
  await press(dialog, "Add webhook");
  await expect(dialog).toContainText("This must be an https:// or http:// address.");
  await dialog.getByLabel("Address").fill(receiver.url);
  await dialog.getByLabel("Moved").uncheck();
  await dialog.getByLabel("Folder").fill("guides");
  await expectAccessible(page);
  await press(dialog, "Add webhook");
  const secret = await dialog.getByRole("textbox", { name: "Signing secret" }).inputValue();
  await press(dialog, "Done");

  await press(page, "Log and test");
  receiver.answerWith(404);
  await press(dialog, "Send test");
  await expect(dialog).toContainText("The test failed. The receiver answered 404.");
  receiver.answerWith(200);
  await api.create("documents", { title: "<b>Deploy</b>", folder: "guides" });
  await expect(dialog.getByRole("listitem")).toHaveText([/^Created “<b>Deploy<\/b>”Delivered/, /^TestFailed/]);
  const { body, headers } = receiver.requests[1];
  expect(new Webhook(secret).verify(body, headers).text).toContain("Someone created `‹b›Deploy‹/b›`");
  await expectAccessible(page);
  await press(dialog, "Close");

  async function choose(name) {
    await page.getByRole("button", { name: /^More for 127/ }).click();
    await page.getByRole("menuitem", { name }).click();
  }
  const row = page.getByRole("list", { name: "Webhooks" }).getByRole("listitem");
  await choose("Pause");
  await expect(row).toContainText("Paused");
  await choose("Edit");
  await dialog.getByLabel("Moved").check();
  await press(dialog, "Save webhook");
  await expect(row).toContainText("Paused · All events · In guides");
  await choose("Remove");
  await press(dialog, "Remove");
  await expect(row).toHaveCount(0);
  expect(await client.webhooks.list()).toEqual([]);
});
