import { expect } from "../support/fixtures";
import { share } from "../support/team";
import { expectAccessible } from "./editor-page";
import { press, test } from "./team-page";

const inboxLink = (page) => page.getByRole("link", { name: /^Inbox/ });
const rowsOf = (page, name = "Inbox") => page.getByRole("list", { name }).getByRole("listitem");

test("the inbox counts, lists and drops its entries live, and leads to them @postgres", async ({ team, page }) => {
  const [ada, bo] = [team.admin.session, await team.invite("Bo", "viewer")];
  const { path } = await ada.create("documents", { title: "<i>Plan</i>", visibility: "private" });
  await share(ada, path, { people: [{ id: bo.id, access: "view" }] });
  await team.visit(page, bo, "/");
  await expect(inboxLink(page)).toHaveText("Inbox");

  await ada.post(`${path}/comments`, { text: "@Bo <img src=x> **look**", quote: "World" });
  await expect(inboxLink(page)).toHaveText("Inbox 1 unread");
  await inboxLink(page).click();
  await expect(rowsOf(page)).toHaveText([/Admin mentioned you in <i>Plan<\/i> @Bo <img src=x> \*\*look\*\*/]);
  for (const body of ["One", "Two"]) await bo.session.post(`${path}/suggestions`, { base_version: 1, body });
  await ada.post(`${path}/suggestions/1/reject`, { message: "Too short" });
  await expect(rowsOf(page)).toHaveText([/rejected your suggestion.*Too short/, /mentioned you/]);

  await press(page, "Mark all as read");
  await expect(inboxLink(page)).toHaveText("Inbox");
  await press(rowsOf(page).last(), "Mark as unread");
  await expect(inboxLink(page)).toHaveText("Inbox 1 unread");
  await expectAccessible(page);
  await press(page, "Unread");
  await expect(rowsOf(page)).toHaveCount(1);
  await rowsOf(page).getByRole("link").click();
  await expect(page).toHaveURL(/\/read\/documents\/1/);
  await expect(inboxLink(page)).toHaveText("Inbox");

  await page.goBack();
  await expect(page.getByText("You have read everything.")).toBeVisible();
  await press(page, "Open suggestions");
  await expect(rowsOf(page, "Open suggestions")).toHaveText([/Bo suggested a change to/]);
  await share(ada, path, { people: [] });
  await expect(page.getByText("No suggestion is waiting")).toBeVisible();
  await press(page, "All");
  await expect(page.getByText("arrive here")).toBeVisible();
});

test("without accounts the inbox shows only while a suggestion waits", async ({ workspace, page }) => {
  const { api, url } = await workspace.serve();
  const { path } = await api.create();
  await page.goto(url);
  await expect(page.getByRole("heading", { name: "Recently changed" })).toBeVisible();
  await expect(inboxLink(page)).toBeHidden();
  await api.post(`${path}/suggestions`, { base_version: 1, body: "Planet", message: "Plainer" });
  await inboxLink(page).click();
  await expect(rowsOf(page, "Open suggestions")).toHaveText([/Someone suggested a change to Hello Plainer/]);
});
