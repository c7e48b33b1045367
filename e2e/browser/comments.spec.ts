import { expect } from "../support/fixtures";
import { share } from "../support/team";
import { commentsOf, commentsOn } from "./comments-page";
import { editorOn, expectAccessible, onWrite, openEditor, plan, reload } from "./editor-page";
import { press, test } from "./team-page";

test("a selection in the reading view becomes its exact source, and that its highlight", async ({ page, api }) => {
  const body = [
    "---\nowner: tea\n---",
    "Buy [tea](https://tea.example) and tea, **fish** &amp; chips.",
    "| cup | pot |\n| - | - |\n| pot | lid |",
    "```js\nlet js = 1;\n```",
    "The end.",
  ]
    .join("\n\n")
    .replaceAll("\n", "\r\n");
  const { path } = await api.create("documents", { title: "Shopping", body });
  await page.goto(`/read${path}`);
  const comments = commentsOn(page);
  await expect(page.locator("code[data-drawn]")).toBeVisible();
  await comments.comment("A", "tea", { nth: 2 });
  await comments.comment("<b>B</b>", "fish", { last: "chips" });
  await comments.comment("In a cell", "pot", { nth: 1 });
  await comments.comment("Across blocks", "js", { last: "The" });

  const span = (from, words) => [from, from + words.length];
  expect((await commentsOf(api, path)).map(({ range }) => range)).toEqual([
    span(body.indexOf("tea,"), "tea"),
    span(body.indexOf("fish"), "fish** &amp; chips"),
    span(body.indexOf("pot | lid"), "pot"),
    [body.indexOf("js = 1"), body.indexOf(" end")],
  ]);
  await expect(comments.thread("<b>B</b>").getByRole("blockquote")).toHaveText("fish & chips");
  await api.save(path, 1, { body: body.replace("Buy", "First.\r\n\r\nThen buy").replace("| pot | lid |", "") });
  await expect(comments.thread("In a cell")).toContainText("This passage is gone.");
  await comments.expectHighlights(["tea", "fish & chips", "js = 1;\nThe"]);
  await comments.select("and tea", { last: "fish" });
  await api.save(path, 2, { body: (await api.get(path)).body.body.replace("First.", "One.\r\n\r\nTwo.") });
  await expect(page.getByRole("article")).toContainText("Two.");
  expect(await page.evaluate(() => `${getSelection()}`)).toBe("and tea, fish");
  await page.evaluate(() => getSelection().removeAllRanges());
  await expect(page.getByTitle(/^Comment \(/)).toBeHidden();
  await comments.clickOn("chips");
  await expect(comments.thread("<b>B</b>").getByRole("textbox", { name: "Reply" })).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(comments.pane).toBeHidden();
});

test("in the editor a passage survives undo and a move, and unsaved words are saved first", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan.replaceAll("\n", "\r\n") });
  await api.post(`${path}/comments`, { text: "Which?", quote: "Bring the plans." });
  const editor = await openEditor(page, path);
  const comments = commentsOn(page);
  await comments.expectHighlights(["Bring the plans."]);
  await comments.select("Bring the plans.");
  await page.keyboard.press("ControlOrMeta+x");
  await comments.expectHighlights([]);
  await page.keyboard.press("ControlOrMeta+z");
  await comments.expectHighlights(["Bring the plans."]);
  await page.keyboard.press("ControlOrMeta+x");
  await editor.append("\n\n");
  await page.keyboard.press("ControlOrMeta+v");
  await comments.expectHighlights(["Bring the plans."]);

  await editor.append(" Or at noon.");
  await comments.comment("Saved words", "noon");
  await comments.select("noon", { nth: 1 });
  await page.keyboard.press("ControlOrMeta+Alt+m");
  await comments.field("Comment").fill("New words");
  await reload(page);
  await press(comments.pane, "Save and comment");
  await expect(comments.thread("New words")).toBeVisible();
  const { body } = (await api.get(path)).body;
  const starts = [body.indexOf("Bring"), body.indexOf("noon"), body.lastIndexOf("noon")];
  expect((await commentsOf(api, path)).map(({ range }) => range[0])).toEqual(starts);

  await press(page, "Write together");
  await expect(editor.status).toContainText("Live");
  await editor.append(" Typed live.");
  await comments.comment("Live words", "Typed live");
  expect((await commentsOf(api, path))[3].quote).toBe("Typed live");
});

test("half-written text outlives a reload, a lost answer and others' changes @postgres", async ({ page, api }) => {
  const { path } = await api.create("documents", { body: plan });
  const first = (await api.post(`${path}/comments`, { text: "Why Monday?", quote: "Monday" })).body;
  const address = `${path}/comments/${first.id}`;
  await page.goto(`/read${path}?comment=${first.id}`);
  const comments = commentsOn(page);
  await comments.field("Reply").fill("Because");
  await api.post(`${address}/resolve`);
  await expect(comments.thread("Why Monday?")).toContainText("A reply reopens it.");
  await page.goto(`/edit${path}`);
  await expect(comments.field("Reply")).toHaveValue("Because");

  // Neither the answer nor the news of the reply gets through.
  await page.route(`**${path}/comments/*`, (route) => route.request().method() === "GET" || route.fallback());
  await onWrite(page, `${path}/comments`, (route) => route.fetch().then(() => route.abort()), 1);
  await press(comments.pane, "Reply");
  await expect(comments.pane.getByRole("alert")).toBeVisible();
  await comments.field("Reply").fill("Because of the ferry");
  await press(comments.pane, "Reply");
  await expect(comments.field("Reply")).toHaveValue("");
  expect((await commentsOf(api, path)).map(({ text }) => text)).toEqual(["Why Monday?", "Because of the ferry"]);

  await comments.choose("Why Monday?", "Edit");
  await comments.field("Edit comment").fill("Mine");
  await press(comments.pane, "Cancel");
  await comments.choose("Why Monday?", "Edit");
  await press(page, "Undo");
  await expect(comments.field("Edit comment")).toHaveValue("Mine");
  await api.patch(address, { text: "Theirs" }, { "if-match": first.etag });
  await press(comments.pane, "Update");
  await expect(comments.thread("Theirs")).toContainText("changed while you edited");
  expect((await api.get(address)).body.text).toBe("Theirs");

  await page.unrouteAll({ behavior: "ignoreErrors" });
  await reload(page);
  await expect(comments.field("Edit comment")).toHaveValue("Mine");
  await api.delete(address, { "if-match": (await api.get(address)).body.etag });
  await expect(comments.field("Comment")).toHaveValue("Mine");
  await press(comments.pane, "Comment");
  await press(comments.thread("Mine"), "Resolve");
  await expect(comments.thread("Mine")).toBeHidden();
  await press(page, "Comments");
  await press(comments.pane, "Resolved 1");
  await press(comments.thread("Mine"), "Reopen");
  await expect(comments.pane.getByRole("button", { name: "Open 2" })).toHaveAttribute("aria-pressed", "true");
  await editorOn(page).expectSaved(1);
});

test("naming someone who cannot read offers to share, and a viewer answers on a phone", async ({ page, team }) => {
  const [vera, ben] = [await team.invite("Vera Lind", "viewer"), await team.invite("Ben Okri")];
  const { path } = await team.admin.session.create("documents", { body: plan });
  await share(team.admin.session, path, { visibility: "private" });
  const inboxOf = async ({ session }) => (await session.get("/inbox")).body.items.map(({ kind }) => kind);
  await team.visit(page, team.admin, `/read${path}`);
  const comments = commentsOn(page);
  await expect(page.getByRole("article")).toContainText("Monday");
  await comments.start("Monday");
  await page.keyboard.type("Ask @lin");
  await expect(page.getByRole("option")).toHaveText([/Vera Lind.*No access/]);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(comments.thread("Ask @Vera Lind")).toContainText("Vera Lind cannot read this page");
  expect(await inboxOf(vera)).toEqual([]);
  await reload(page);
  await press(comments.pane, "Share and notify");
  await expect.poll(() => inboxOf(vera)).toEqual(["mention"]);
  await comments.clickOn("Monday");
  await comments.field("Reply").fill("Not for Vera's eyes");

  await press(page, "More actions");
  await page.getByRole("menuitem", { name: "Request review" }).click();
  const dialog = page.getByRole("dialog", { name: "Request review" });
  await dialog.getByRole("checkbox", { name: /Ben Okri/ }).check();
  await expectAccessible(page);
  await press(dialog, "Request review");
  await press(dialog, "Share and notify");
  await expect(dialog).toBeHidden();
  expect(await inboxOf(ben)).toEqual(["review-request"]);

  await page.setViewportSize({ width: 375, height: 667 });
  await team.visit(page, vera, `/read${path}`);
  await comments.expectHighlights(["Monday"]);
  await comments.clickOn("Monday");
  await expect(comments.field("Reply")).toHaveValue("");
  await comments.field("Reply").fill("Fine by me");
  await reload(page);
  await expect(comments.field("Reply")).toHaveValue("Fine by me");
  await press(comments.thread("Ask @Vera"), "Reply");
  await expect.poll(() => inboxOf(team.admin)).toEqual(["reply"]);
  await expectAccessible(page);
  await comments.field("Reply").fill("One more thing");
  await share(team.admin.session, path, { people: [] });
  await expect(page.getByLabel("Your unsent comment")).toHaveValue("One more thing");
});

test("a draft whose version has become another text, as after a restore, lands on its own words", async ({
  page,
  api,
}) => {
  const { path } = await api.create("documents", { body: plan });
  await page.goto(`/read${path}`);
  const comments = commentsOn(page);
  await expect(page.getByRole("article")).toContainText("Monday");
  await comments.start("Monday");
  await page.keyboard.type("Why?");
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.startsWith("keepboth:comment:"));
    localStorage[key] = localStorage[key].replace("[8,14]", "[0,6]");
  });
  await reload(page);
  await press(comments.pane, "Comment");
  await expect(comments.pane.getByRole("alert")).toContainText("history has changed");
  expect(await commentsOf(api, path)).toEqual([]);
  await press(comments.pane, "Comment");
  await expect.poll(() => commentsOf(api, path)).toMatchObject([{ text: "Why?", quote: "Monday" }]);
});

test("a link leads to its thread far down a long page, whose other cards are not drawn", async ({ page, api }) => {
  const filler = "Some words to fill the page. ".repeat(20);
  const body = Array.from({ length: 560 }, (_, nth) => `Point ${nth}. ${filler}`).join("\n\n");
  const { path } = await api.create("documents", { body });
  await api.post(`${path}/comments`, { text: "Near", quote: "Point 1." });
  const { id } = (await api.post(`${path}/comments`, { text: "Far", quote: "Point 500." })).body;
  const comments = commentsOn(page);
  for (const view of ["read", "edit"]) {
    await page.goto(`/${view}${path}?comment=${id}`);
    await expect(comments.thread("Far")).toBeInViewport();
    await expect(page.getByText("Point 500.").first()).toBeInViewport();
    await comments.expectHighlights(["Point 500."]);
    await expect(comments.thread("Near")).toHaveCount(0);
  }

  await api.post(`${path}/comments`, { text: "A tall card.\n".repeat(6), quote: "Point 2." });
  await api.post(`${path}/comments`, { text: "A long answer.\n".repeat(60), reply_to: id });
  const reply = (await api.post(`${path}/comments`, { text: "The last word", reply_to: id })).body;
  for (const width of [1280, 375]) {
    await page.setViewportSize({ width, height: 667 });
    await page.goto(`/read${path}?comment=${reply.id}`);
    await expect(page.getByText("The last word")).toBeInViewport({ ratio: 1 });
  }
});
