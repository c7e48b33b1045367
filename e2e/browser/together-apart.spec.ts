import { liveTimes } from "../../lib/contract/limits";
import { expect } from "../support/fixtures";
import { setLive } from "../support/typist";
import { expectAccessible, openEditor, plan, reload } from "./editor-page";
import { press, signIn } from "./team-page";
import { expectLive, lineOf, test, typeOnLine } from "./together-page";

/** The page's clock jumps, as after a sleep. */
async function stayApart({ page }) {
  await page.clock.setSystemTime(Date.now() + 2 * liveTimes.apart);
  // The click ends the typing, which would hold the dialog back.
  await page.getByRole("status").click();
}

test("a short drop heals by itself, even on another item's screen @postgres", async ({ meeting }) => {
  const { join } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada", { before: lineOf }), join("Bo")]);
  await ada.line.cut();
  await expect(ada.status).toHaveText("Saved · Reconnecting…");
  await typeOnLine(ada, 0, " Early.");
  await expect(ada.status).toHaveText("Reconnecting… Your typing is kept in this browser");
  await typeOnLine(bo, 4, " Soup.");
  await press(ada.page, "New document");
  await expect(ada.page.getByText("“Plan” is not saved yet.")).toBeVisible();
  ada.line.mend();
  await bo.expectText(`${plan.replace("Monday.", "Monday. Early.")} Soup.`);
  await expect(ada.page.getByText("“Plan” is saved.")).toBeVisible();
});

test("after a long drop an overlap opens the dialog, and what is typed meanwhile stays", async ({ meeting }) => {
  const { join, stored } = await meeting.start();
  const [ada, bo, cy] = await Promise.all([join("Ada", { before: lineOf }), join("Bo"), join("Cy")]);
  await ada.line.cut();
  await ada.replace("Monday", "Tuesday");
  await bo.replace("Monday", "Friday");
  await expect(cy.body).toContainText("Friday");
  await stayApart(ada);
  ada.line.mend();
  await expect(ada.dialog).toContainText("The live text changed while you were writing apart from it.");
  await expectAccessible(ada.page);
  await press(ada.page, "Keep mine");

  await cy.append(" Soup.");
  await expect(bo.body).toContainText("Soup.");
  await bo.replace("Friday", "Sunday");
  await expectLive(bo);
  await expect(ada.dialog).not.toContainText("Sunday");
  await ada.saveMerged();
  await expect(ada.dialog).toContainText("Someone typed in the same place while you were merging.");
  await expect(ada.dialog).toContainText("Sunday");
  await press(ada.page, "Keep mine");
  await ada.saveMerged();
  const merged = `${plan.replace("Monday", "Tuesday")} Soup.`;
  for (const person of [ada, bo, cy]) await person.expectText(merged);
  await expectLive(ada);
  expect((await stored()).body).toBe(merged);
});

for (const [loses, what] of [
  ["up", "never arrived"],
  ["down", "arrived unanswered"],
]) {
  test(`after a reload, typing that ${what} is there once`, async ({ meeting }) => {
    const { join, stored } = await meeting.start();
    const [ada, bo] = await Promise.all([join("Ada", { before: lineOf }), join("Bo")]);
    ada.line.loses = loses;
    await typeOnLine(ada, 0, " Early.");
    await expect(ada.status).toHaveText("Saving…");
    await bo.append(" Soup.");
    await ada.line.cut();
    await reload(ada.page);
    ada.line.mend();
    const both = `${plan.replace("Monday.", "Monday. Early.")} Soup.`;
    await bo.expectText(both);
    await expectLive(ada);
    expect((await stored()).body).toBe(both);
  });
}

test("typing that is cut off when it is stopped stays unsaved, and overwrites nothing", async ({ meeting }) => {
  const { join, path, stored } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada", { before: lineOf }), join("Bo")]);
  await ada.line.cut();
  await typeOnLine(ada, 0, " Early.");
  await bo.append(" Soup.");
  await expectLive(bo);
  await setLive(meeting.api, path, false);
  await expect(ada.status).toHaveText("Unsaved changes");
  await ada.save();
  await ada.saveMerged();
  await expect(ada.status).toContainText("Saved as version");
  expect((await stored()).body).toBe(`${plan.replace("Monday.", "Monday. Early.")} Soup.`);
});

test("typing goes on through a session that ends, and arrives after signing in", async ({ meeting, workspace }) => {
  const { join } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada", { before: lineOf }), join("Bo")]);
  ada.line.loses = "up";
  await ada.append(" Soup.");
  await workspace.query(`delete from sessions where "userId" = '${ada.member.id}'`);
  ada.line.mend();
  await expect(ada.page.getByText("Not saved: you are signed out")).toBeVisible();
  await ada.button("Sign in").click();
  await signIn(ada.page.getByRole("dialog"), ada.member.email);
  await bo.expectText(`${plan} Soup.`);
  await expectLive(ada);
});

test("where no socket connects, the editor says so and saves as usual", async ({ meeting }) => {
  const { join } = await meeting.start();
  const blocked = async (page) => Object.assign(await lineOf(page), { isDown: true });
  const [ada, bo] = await Promise.all([join("Ada", { before: blocked }), join("Bo")]);
  await expect(ada.page.getByText("A proxy may be blocking WebSockets.")).toBeVisible();
  await ada.append(" Soup.");
  await ada.save();
  await ada.expectSaved(2);
  await bo.expectText(`${plan} Soup.`);
});

for (const [when, reloads] of [
  ["in an open tab", false],
  ["after a reload", true],
]) {
  test(`live text that a restored backup lacks is kept as unsaved edits, ${when}`, async ({ page, workspace }) => {
    const server = await workspace.serve();
    const { path } = await server.api.create("documents", { body: plan });
    await setLive(server.api, path);
    expect(await workspace.run(["backup", "backup.db"])).toMatchObject({ code: 0 });
    const line = await lineOf(page);
    const editor = await openEditor(page, path, server.url);
    await expectLive(editor);
    await editor.append(" Soup");
    await expectLive(editor);
    if (reloads) await line.cut();
    await editor.append(".");
    await expect(editor.status).toContainText(reloads ? "kept in this browser" : "Saved · Live");
    await server.stop("SIGKILL");
    expect(await workspace.run(["restore", "backup.db"])).toMatchObject({ code: 0 });
    const { api } = await workspace.serve({ PORT: String(server.port) });
    if (reloads) await reload(page);
    line.mend();
    await expect(page.getByText("restored from a backup that lacks some of this text")).toBeVisible();
    expect((await api.post(`${path}/live/checkpoint`)).body.body).toBe(plan);
    await editor.expectText(`${plan} Soup.`);
    await press(page, "Bring my edits in");
    await expectLive(editor);
    expect((await api.post(`${path}/live/checkpoint`)).body.body).toBe(`${plan} Soup.`);
  });
}
