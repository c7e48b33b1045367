import { expect } from "../support/fixtures";
import { liveNotes, notes } from "../support/sittings";
import { closeTypists } from "../support/typist";
import { editorOn, expectAccessible } from "./editor-page";
import { openHistory } from "./history-page";
import { test } from "./team-page";

test.afterEach(closeTypists);

test("a sitting is one entry, which opens, and is undone around a program's writes", async ({ page, team }) => {
  const { path, ada, type, append } = await liveNotes(team);
  await type("Bo", " first");
  await append("- built\n", "Build <b>7</b>");
  for (let count = 0; count < 55; count++) await type("Ada", "!");
  await team.visit(page, ada, `/read${path}`);
  await expect(page.getByText("Changed by Bo and Ada")).toBeVisible();

  const history = await openHistory(editorOn(page));
  const sitting = history.button(/^Versions 2–/);
  await expect(sitting).toHaveText(/2–58 Current .*Typed live by Bo and Ada/);
  await expect(history.versions).toHaveText([/^Version 3 .*Build <b>7<\/b> Edited by Ada \(via CI\)/, /^Version 1/]);
  await history.expectMarked([], [`${"!".repeat(55)} first`]);

  await sitting.press("ArrowRight");
  await expect(history.versions).toHaveCount(52);
  await sitting.press("ArrowDown");
  await expect(history.button(/^Version 58 /)).toBeFocused();
  await expectAccessible(page);
  await history.button("Show more of this sitting").click();
  await history.select(2);
  await history.expectMarked([], [" first"]);
  await history.button(/^56 versions/).click();
  await expect(sitting).toHaveAttribute("aria-current", "true");

  await type("Bo", "?");
  await expect(sitting).toHaveText(/2–59/);
  await expect(history.panel.getByRole("heading", { name: "Versions 2–58" })).toBeVisible();
  await sitting.click();
  await append("- shipped\n");
  await history.button("Undo this sitting").click();
  await history.button("Undo as version 61").click();
  await expect(history.versions.first()).toContainText("Undid the sitting of versions 2–59");
  expect((await ada.session.get(path)).body.body).toBe(`${notes}- built\n- shipped\n`);

  await sitting.click();
  await history.button("Restore version 59").click();
  await history.button("Restore as version 62").click();
  await expect(history.panel).toContainText("Saved as version 62");
  expect((await ada.session.get(path)).body.body).toBe((await ada.session.get(`${path}/versions/59`)).body.body);
});

test("a program's save is not taken for its owner's", async ({ page, team }) => {
  const program = team.api.withToken((await team.admin.newToken({ name: "CI" })).token);
  const { path } = await team.admin.session.create("documents", { body: "Monday" });
  const editor = await team.edit(page, team.admin, path);
  await editor.replace("Monday", "Friday");
  await program.save(path, 1, { body: "Sunday" });
  await editor.save();
  const dialog = page.getByRole("dialog", { name: "Resolve conflict" });
  await expect(dialog).toContainText("Admin (via CI) saved version 2");
  await expect(dialog).toContainText("Edit by Admin (via CI)");
});
