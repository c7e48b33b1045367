import { expect } from "../support/fixtures";
import { share } from "../support/team";
import { expectAccessible, openEditor, plan } from "./editor-page";
import { openHistory } from "./history-page";
import { press } from "./team-page";
import { expectLive, goToLine, lineOf, test, typeOnLine } from "./together-page";

const caretOf = (editor, name) => editor.page.locator(`.peer-caret[data-name="${name}"]`);

test("a meeting adds to one list, with a program, and nobody is asked anything @postgres", async ({ meeting }) => {
  const { join, path, stored } = await meeting.start({ body: "# Actions\n\n- First" });
  const names = ["Ada", "Bo", "Cy"];
  const people = await Promise.all(names.map((name) => join(name)));
  const items = names.map((name) => [1, 2, 3].map((number) => `${name} does thing ${number}`));
  const add = async ({ body, page }, lines) => {
    for (const line of lines) await page.keyboard.type(`\n${line}`, { delay: 10 });
    await expect(body).toContainText(lines.at(-1));
  };
  const [ada, ...others] = people;
  await ada.append("\nAda is he");
  for (const other of others) {
    await expect(other.body).toContainText("Ada is he");
    await other.body.press("ControlOrMeta+End");
  }
  // A cursor that waits at the end of her line stays at its end.
  await ada.page.keyboard.type("re");
  for (const [index, other] of others.entries()) {
    await expect(other.body).toContainText("Ada is here");
    await other.page.keyboard.type(`\n${names[index + 1]} is here`);
  }
  const program = async () => {
    const { version, body } = (await meeting.api.get(path)).body;
    const request = { base_version: version, body: body.replace("# Actions", "# Actions for Monday") };
    expect((await meeting.api.post(`${path}/merge`, request)).status).toBe(200);
  };
  await Promise.all([...people.map((person, index) => add(person, items[index])), program()]);
  for (const person of people) await expectLive(person);

  const { body } = await stored();
  const lines = ["First", ...names.map((name) => `${name} is here`), ...items.flat()].map((line) => `- ${line}`);
  expect(body.split("\n").sort()).toEqual(["", "# Actions for Monday", ...lines].sort());
  for (const person of people) {
    await person.expectText(body);
    await expect(person.dialog).toHaveCount(0);
    await expect(person.button("Save")).toHaveCount(0);
  }
});

test("people who begin at the end of one line each keep their letters together", async ({ meeting }) => {
  const { join, stored } = await meeting.start({ body: "Names:" });
  const people = await Promise.all(["Ada", "Bo", "Cy"].map((name) => join(name)));
  const runs = ["a", "b", "c"].map((letter) => letter.repeat(20));
  for (const { body } of people) await body.press("ControlOrMeta+End");
  await Promise.all(people.map(({ page }, index) => page.keyboard.type(runs[index], { delay: 10 })));
  for (const person of people) await expectLive(person);
  expect(
    (await stored()).body
      .slice("Names:".length)
      .match(/(.)\1*/g)
      .sort(),
  ).toEqual(runs);
});

test("with a section each, people see named cursors, and undo only their own typing @postgres", async ({ meeting }) => {
  const { join, stored } = await meeting.start();
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => join(name)));
  await Promise.all([typeOnLine(ada, 0, " Early."), typeOnLine(bo, 2, " All."), typeOnLine(cy, 4, " Soup.")]);
  const all = "Meet on Monday. Early.\n\nBring the plans. All.\n\nLunch is at noon. Soup.";
  for (const person of [ada, bo, cy]) await person.expectText(all);
  await cy.page.keyboard.press("Shift+Home");
  await expect(caretOf(ada, "Bo")).toHaveCount(1);
  await expect(ada.page.locator('.peer-selection[data-name="Cy"]')).toBeVisible();
  await expectAccessible(ada.page);

  await goToLine(bo, 0);
  await bo.page.keyboard.press("ArrowLeft");
  await bo.page.keyboard.type("ish");
  await expect(ada.body).toContainText("Earlyish.");
  for (let times = 0; times < 8; times++) await ada.page.keyboard.press("ControlOrMeta+z");
  await cy.expectText(all.replace(" Early.", "ish"));
  await expectLive(ada);
  expect((await stored()).body).toBe(all.replace(" Early.", "ish"));
});

test("the title is shared too, and keeps each person's caret and undo", async ({ meeting }) => {
  const { join, stored } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada"), join("Bo")]);
  await ada.title.press("End");
  await ada.page.keyboard.type(" for 😀");
  await bo.title.press("Home");
  await bo.page.keyboard.type("Our ");
  await expect(ada.title).toHaveValue("Our Plan for 😀");
  await expect(caretOf(ada, "Bo")).toHaveCount(1);
  await ada.page.keyboard.press("Shift+ArrowLeft");
  await ada.page.keyboard.type("😁 May");
  await expect(bo.title).toHaveValue("Our Plan for 😁 May");
  await bo.page.keyboard.type("big ");
  await expect(ada.title).toHaveValue("Our big Plan for 😁 May");
  for (let times = 0; times < 12; times++) await ada.page.keyboard.press("ControlOrMeta+z");
  await expect(bo.title).toHaveValue("Our big Plan");
  expect((await stored()).title).toBe("Our big Plan");
});

for (const field of ["body", "title"]) {
  test(`a composition in the ${field} goes on while someone types in its line`, async ({ meeting }) => {
    const { join, stored } = await meeting.start({ body: "Plan" });
    const [ada, bo] = await Promise.all([join("Ada"), join("Bo")]);
    const ime = await ada.page.context().newCDPSession(ada.page);
    const compose = (text) =>
      ime.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    const expectStored = (text) => expect.poll(async () => (await stored())[field]).toBe(text);
    await ada[field].press("End");
    await bo[field].press("Home");
    await compose("に");
    await bo.page.keyboard.type("The ");
    await expectStored("The Planに");
    await compose("にほ");
    await bo.page.keyboard.type("big ");
    await expectStored("The big Planにほ");
    await compose("にほん");
    await ime.send("Input.insertText", { text: "日本" });
    await ada.page.keyboard.type("!");
    await expectStored("The big Plan日本!");
    if (field === "body") await ada.expectText("The big Plan日本!");
    else await expect(ada.title).toHaveValue("The big Plan日本!");
  });
}

test("it is suggested to two typists, takes unsaved text only by consent, and can be stopped", async ({ meeting }) => {
  const { join, stored } = await meeting.start({ live: false });
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => join(name)));
  await ada.replace("Monday", "Tuesday");
  await bo.replace("noon", "one");
  await expect(ada.page.getByText("Bo is typing here too.")).toBeVisible();
  await expectAccessible(ada.page);
  await press(ada.page, "Start, with my edits");
  await cy.expectText(plan.replace("Monday", "Tuesday"));
  await expect(bo.button("Bring my edits in")).toBeVisible();
  await bo.expectText(plan.replace("noon", "one"));
  expect((await stored()).body).not.toContain("one");
  await press(bo.page, "Bring my edits in");
  const both = plan.replace("Monday", "Tuesday").replace("noon", "one");
  for (const person of [ada, bo, cy]) await person.expectText(both);

  await press(cy.page, "Writing together");
  await cy.page.getByRole("menuitem", { name: "Stop writing together" }).click();
  await expect(ada.status).toContainText("Saved as version");
  await ada.append(" Alone.");
  await ada.save();
  await bo.expectText(`${both} Alone.`);
  await press(bo.page, "Write together");
  await expectLive(ada);
});

test("a viewer watches, a reader ticks, and losing access stops typing @postgres", async ({ meeting }) => {
  const { join, path, stored } = await meeting.start({ body: "- [ ] Book a room" });
  const [ada, bo, cy] = await Promise.all([join("Ada"), join("Bo"), join("Cy", { role: "viewer" })]);
  await expect(cy.status).toHaveText("View only · Live");
  await cy.append("never");
  await press(bo.page, "Read");
  await ada.append(" today");
  await expect(bo.page.getByRole("article")).toContainText("Book a room today");
  await bo.page.getByRole("article").getByRole("checkbox").check();
  await expect.poll(async () => (await stored()).body).toBe("- [x] Book a room today");
  await expect(cy.body).toContainText("today");

  await share(meeting.api, path, { visibility: "private" });
  await expect(ada.body).toHaveCount(0);
  await expect(cy.body).toHaveCount(0);
});

test("publishing, exporting and deleting take the text on screen", async ({ meeting, team }) => {
  const { join, path } = await meeting.start({ collection: "articles" });
  const ada = await join("Ada");
  await ada.append(" Exported.");
  const download = ada.page.waitForEvent("download");
  await press(ada.page, "Export as Markdown");
  expect(String(Buffer.concat(await (await (await download).createReadStream()).toArray()))).toContain("Exported.");

  await ada.append(" Published.");
  await press(ada.page, "Publish");
  await ada.button("Publish version").click();
  const link = await ada.page.getByLabel("Public link").first().inputValue();
  expect((await team.api.get(new URL(link).pathname)).text).toContain("Published.");
  await press(ada.page, "Done");

  await ada.append(" Deleted.");
  await press(ada.page, "Delete");
  await press(ada.page, "Undo");
  await expectLive(ada);
  expect((await meeting.api.get(path)).body.body).toBe(`${plan} Exported. Published. Deleted.`);
});

test("a version is restored over the text on screen, which stays in the history", async ({ meeting }) => {
  const { join, path } = await meeting.start();
  const [ada, bo] = await Promise.all([join("Ada"), join("Bo")]);
  await ada.append(" Soup.");
  const history = await openHistory(ada);
  await history.select(1);
  await history.button("Restore this version").click();
  await history.button("Restore as version").click();
  await expect(history.panel).toContainText("Restored version 1.");
  await bo.expectText(plan);
  const { version } = (await meeting.api.get(path)).body;
  expect((await meeting.api.get(`${path}/versions/${version - 1}`)).body.body).toBe(`${plan} Soup.`);
});

test("what the server would refuse is mended or taken out, and the sitting goes on", async ({ meeting }) => {
  const { join, stored } = await meeting.start({ body: "" });
  const ada = await join("Ada");
  const paste = (text, times = 1) =>
    ada.body.evaluate(
      (body, [json, times]) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", JSON.parse(json).repeat(times));
        body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      },
      [JSON.stringify(text), times],
    );
  await ada.body.focus();
  await paste("a\0b\r\nc\ud800");
  await paste("語".repeat(99).concat("\n"), 18_000);
  await expect(ada.page.getByText("A text holds at most 5 MiB.")).toBeVisible();
  await ada.title.fill("x".repeat(501));
  await expect(ada.title).toHaveValue("Plan");
  await ada.append("!");
  await expectLive(ada);
  expect(await stored()).toMatchObject({ title: "Plan", body: "a\ufffdb\nc\ufffd!" });
});

test("ten tabs of one browser write together", async ({ page, context, api }) => {
  const { path } = await api.create("documents", { body: "Tabs " });
  const first = await openEditor(page, path);
  await press(page, "Write together");
  const tabs = [first];
  while (tabs.length < 10) tabs.push(await openEditor(await context.newPage(), path));
  for (const [index, tab] of tabs.entries()) {
    await expectLive(tab);
    await tab.expectText(`Tabs ${"0123456789".slice(0, index)}`);
    await tab.append(String(index));
  }
  await first.expectText("Tabs 0123456789");
});

test("a cursor that steps back while one's own key is unconfirmed is drawn there", async ({ meeting }) => {
  const { join } = await meeting.start({ body: "mmmm" });
  const [ada, bo] = await Promise.all([join("Ada", { before: lineOf }), join("Bo")]);
  const place = () => ada.page.evaluate(() => document.querySelector(".peer-caret")?.style.left);
  await ada.body.press("ControlOrMeta+Home");
  // A selection that comes and goes tells when Ada has Bo's cursor at the end.
  await bo.body.press("ControlOrMeta+a");
  await expect(ada.page.locator(".peer-selection")).not.toHaveCount(0);
  await bo.page.keyboard.press("ArrowRight");
  await expect(ada.page.locator(".peer-selection")).toHaveCount(0);
  const before = await place();
  ada.line.loses = "up";
  await ada.page.keyboard.type("m");
  await expect.poll(place).not.toBe(before);
  await bo.page.keyboard.press("ArrowLeft");
  await expect.poll(place).toBe(before);
});
