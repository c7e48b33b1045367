import { expect, test } from "../support/fixtures";
import { openEditor, plan } from "./editor-page";

const mine = plan.replace("Monday", "Tuesday");

/** Two edits that would merge, in a page that cannot load the merge's code until `reconnect`. */
async function withoutMerge({ page, context, api }) {
  let connected = false;
  await context.route("**/_next/static/chunks/**", async (route) => {
    const response = await route.fetch();
    const isMerge = (await response.text()).includes("askWhole");
    await (isMerge && !connected ? route.abort() : route.fulfill({ response }));
  });
  const { path } = await api.create("documents", { body: plan });
  const editor = await openEditor(page, path);
  await editor.replace("Monday", "Tuesday");
  await api.save(path, 1, { body: plan.replace("noon", "one") });
  const reconnect = () => {
    connected = true;
  };
  return { editor, path, reconnect };
}

test.afterEach(({ context }) => context.unrouteAll({ behavior: "ignoreErrors" }));

test("a merge that cannot load says so, and works when tried again", async ({ page, context, api }) => {
  const { editor, path, reconnect } = await withoutMerge({ page, context, api });
  await editor.button("Bring it in").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("could not be compared");
  await editor.button("Cancel").click();
  await editor.expectText(mine);
  await editor.save();
  await expect(editor.dialog.getByRole("alert")).toBeVisible();
  reconnect();
  await editor.button("Try again").click();
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe(mine.replace("noon", "one"));
});

test("without the merge, the text can be saved as a copy, and an undo says why it waits", async ({
  page,
  context,
  api,
}) => {
  const { editor, path, reconnect } = await withoutMerge({ page, context, api });
  await editor.save();
  await editor.button("Save a copy").click();
  await editor.expectSaved(1);
  await editor.expectText(mine);

  await openEditor(page, path);
  await editor.button("History").click();
  await editor.button("Undo this change").click();
  await expect(page.getByRole("dialog", { name: "History" }).getByRole("alert")).toContainText("could not be compared");
  reconnect();
  await editor.button("Try again").click();
  await expect(editor.button("Undo as version 3")).toBeEnabled();
});
