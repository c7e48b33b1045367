import { expect } from "../support/fixtures";
import { share } from "../support/team";
import { expectAccessible } from "./editor-page";
import { expectSignedInAs, press, test } from "./team-page";

async function choose(page, person, action) {
  await press(page, `More for ${person}`);
  await page.getByRole("menuitem", { name: action }).click();
}

test("an arrow key on a role asks first, and Cancel changes nothing", async ({ page, team }) => {
  const writer = await team.invite("Writer");
  await team.visit(page, team.admin, "/settings");
  await page.getByLabel("Role of Writer").press("ArrowUp");
  await expect(page.getByRole("dialog", { name: "Make Writer an admin?" })).toBeVisible();
  await page.keyboard.press("Enter");
  await press(page, "Cancel");
  await expect(page.getByLabel("Role of Writer")).toHaveValue("editor");
  await expect(page.getByLabel("Role of Writer")).toBeFocused();
  expect((await writer.session.get("/session")).body.user.role).toBe("editor");
});

test("deactivating says what someone owns, hands it over, and their public page can be withdrawn", async ({
  page,
  team,
}) => {
  const [leaver, heir] = [await team.invite("Leaver"), await team.invite("Heir")];
  const shared = await leaver.session.create("documents", { visibility: "private" });
  await share(leaver.session, shared.path, { people: [{ id: heir.id, access: "view" }] });
  const personal = await leaver.session.create("articles", { title: "Farewell", visibility: "private" });
  await leaver.session.put(`${personal.path}/publication`, { version: 1 });

  await team.visit(page, team.admin, "/settings");
  await choose(page, "Leaver", "Deactivate");
  const dialog = page.getByRole("dialog", { name: "Deactivate Leaver?" });
  await expect(dialog).toContainText("1 private item shared with others and 1 private item that nobody else can read");
  await expect(dialog).toContainText("Nobody will be able to share or erase 2 private items");
  await dialog.getByLabel("Hand over to").selectOption(heir.id);
  await expectAccessible(page);
  await press(dialog, "Deactivate");
  await expect(page.getByRole("list", { name: "Handovers" })).toContainText("1 item from Leaver to Heir");
  expect((await heir.session.get(`${shared.path}/sharing`)).body.can.share).toBe(true);
  expect((await heir.session.get(personal.path)).status).toBe(404);

  const pages = page.getByRole("list", { name: "Public pages" });
  await expect(pages).toContainText("Farewell");
  await press(pages, "Withdraw");
  await expect(pages).toBeHidden();
  expect((await team.api.get(`/p/${personal.id}`)).status).toBe(404);

  await choose(page, "Leaver", "Hand over items");
  await page.getByLabel("Hand over to").selectOption(heir.id);
  await page.getByLabel("Also hand over what nobody else can read").check();
  await press(page, "Hand over");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await heir.session.get(personal.path)).status).toBe(200);
});

test("namesakes are told apart in Share, where choosing someone is enough, and names can be corrected", async ({
  page,
  team,
}) => {
  const [first, second] = [await team.invite("Sam"), await team.invite("Sam Two")];
  await second.session.patch(`/people/${second.id}`, { name: "Sam" });
  const { path } = await team.admin.session.create("documents", { visibility: "private" });
  await team.edit(page, team.admin, path);
  await expect(page.getByRole("button", { name: "Share", exact: true })).toBeEnabled();
  // Each change must start from the answer to the last, however late a new read comes.
  await page.route(`**${path}/sharing`, (route) => route.request().method() === "GET" || route.fallback());
  for (const person of [first, second]) {
    await press(page, "Share");
    await page.getByLabel("Person to add").selectOption(person.id);
    await press(page, "Apply");
    await expect(page.getByRole("dialog")).toBeHidden();
    expect((await person.session.get(path)).status).toBe(200);
  }
  await press(page, "Share");
  await expect(page.getByRole("list", { name: "People with access" })).toContainText(second.email);
  await press(page, `Remove Sam (${second.email})`);
  await press(page, "Apply");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect([(await first.session.get(path)).status, (await second.session.get(path)).status]).toEqual([200, 404]);

  await team.visit(page, second, "/settings");
  await press(page, "Change name");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Samira");
  await press(page, "Set name");
  await expectSignedInAs(page, "Samira");
});

test("a double click revokes one token and makes one document", async ({ page, team }) => {
  const { session } = team.admin;
  for (const name of ["One", "Two", "Three"]) await team.admin.newToken({ name });
  await team.visit(page, team.admin, "/settings");

  // As a person does it: the first click has done its work before the second lands on the same spot.
  async function slowDoubleClick(button, afterFirst) {
    await button.click();
    await afterFirst();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  const writes = [];
  page.on(
    "request",
    (request) =>
      /POST|DELETE/.test(request.method()) && !request.url().includes("/presence/") && writes.push(request.method()),
  );
  const revoke = page.getByRole("button", { name: "Revoke" });
  await slowDoubleClick(revoke.first(), () => expect(revoke).toHaveCount(2));
  const create = page.getByRole("button", { name: "New document" });
  await slowDoubleClick(create, () => expect(page.getByRole("textbox", { name: "Body" })).toBeVisible());
  await page.reload();
  expect(writes).toEqual(["DELETE", "POST"]);
  expect((await session.get("/tokens")).body.items).toHaveLength(2);
  expect((await session.get("/documents")).body.items).toHaveLength(1);
});
