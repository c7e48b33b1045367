// Drafts as commit 211c101 stored them. Every name and shape is spelt out, so that no rename can carry over to this file.
import { expect, test } from "../support/fixtures";
import { draftsOnHome, editorOn, openEditor, plan } from "./editor-page";

/** An item, the key of a tab's draft of it, and that draft. */
async function releasedDraft(api, body) {
  const { item, id, path } = await api.create("documents", { body: plan });
  const { title, version, etag, created_at, updated_at, updated_by } = item;
  const base = { id, title, body: plan, version, etag, created_at, updated_at, updated_by };
  const key = [`${(await api.get("/session")).body.workspace}/local`, "documents", id, "old-tab"];
  const text = { title, body, choices: {}, saveAgain: false, typedAt: Date.now() };
  return { path, key, head: { base, pending: undefined }, text };
}

/** From a page that runs none of the app's code, so that the database is made as it was then. */
async function putInIndexedDb(page, draft) {
  await page.goto("/health");
  await page.evaluate(async ({ key, head, text }) => {
    const opening = indexedDB.open("keepboth");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("drafts", "readwrite");
    transaction.objectStore("drafts").put(head, [...key, "head"]);
    transaction.objectStore("drafts").put(text, [...key, "text"]);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    opening.result.close();
  }, draft);
}

test("a released draft is back after a reload, with its hand-written wording", async ({ page, api }) => {
  const draft = await releasedDraft(api, plan.replace("Monday", "Tuesday"));
  await api.save(draft.path, 1, { title: "Their title", body: plan.replace("Monday", "Friday") });
  draft.text.title = "My title";
  draft.text.choices = {
    '1["title","Hello","My title","Their title"]': { keep: "written", text: "Our title" },
    '1["body","Meet on Monday.\\n\\n","Meet on Tuesday.\\n\\n","Meet on Friday.\\n\\n"]': {
      keep: "written",
      text: "Meet on Sunday.\n\n",
    },
  };
  await putInIndexedDb(page, draft);
  await page.evaluate(() => sessionStorage.setItem("keepboth:tab", "old-tab"));

  const editor = await openEditor(page, draft.path);
  await editor.expectText(draft.text.body);
  await editor.save();
  await expect(editor.dialog.getByRole("textbox")).toHaveValue("Our title");
  // That release drew the body's overlap wider, so its wording is shown to copy from.
  await expect(editor.dialog.getByText("Meet on Sunday.")).toBeVisible();
  await editor.button("Keep mine").last().click();
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await api.get(draft.path)).body).toMatchObject({ title: "Our title", body: draft.text.body });
});

test("a released draft in localStorage is listed, and its save is sent", async ({ page, api }) => {
  const { path, key, head, text } = await releasedDraft(api, `${plan} Be early.`);
  const pending = { key: crypto.randomUUID(), title: text.title, body: text.body };
  const entry = [`keepboth:last-words:${JSON.stringify(key)}`, JSON.stringify({ head: { ...head, pending }, text })];
  await page.goto("/health");
  await page.evaluate(([name, value]) => localStorage.setItem(name, value), entry);

  await page.goto("/");
  await draftsOnHome(page).getByRole("link", { name: text.title }).click();
  const editor = editorOn(page);
  await editor.button("Restore draft").click();
  await editor.expectSaved(2);
  expect((await api.get(path)).body.body).toBe(text.body);
});
