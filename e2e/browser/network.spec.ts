import { expect, test } from "../support/fixtures";
import { onWrite, openEditor, refuse, reload } from "./editor-page";

for (const [what, etag] of [
  ["weakens", (tag) => ({ etag: `W/${tag}` })],
  ["drops", () => ({})],
]) {
  test(`a proxy that ${what} the ETag causes no conflict`, async ({ page, api }) => {
    const { path } = await api.create();
    await page.route(
      (url) => url.pathname === path,
      async (route) => {
        const response = await route.fetch();
        const { etag: tag, ...headers } = response.headers();
        await route.fulfill({ response, headers: { ...headers, ...etag(tag) } });
      },
    );
    const editor = await openEditor(page, path);
    for (const version of [2, 3]) {
      await editor.append("!");
      await editor.save();
      await editor.expectSaved(version);
    }
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });
}

test("a save whose answer is lost is resent, and makes one version", async ({ page, api }) => {
  const { path } = await api.create();
  await onWrite(page, path, (route) => route.fetch().then(() => route.abort()), 1);
  const editor = await openEditor(page, path);
  await editor.append("!");
  await editor.save();
  await editor.expectSaved(2);
  expect((await api.get(path)).body).toMatchObject({ version: 2, body: "World!" });
});

test("a reload before the answer does not conflict with its own save", async ({ page, api }) => {
  const { path } = await api.create();
  await onWrite(page, path, (route) => route.fetch(), 1);
  const editor = await openEditor(page, path);
  await editor.append(" one");
  await editor.save();
  await expect.poll(async () => (await api.get(path)).body.version).toBe(2);
  await editor.append(" two");
  await reload(page);
  await expect(editor.status).toHaveText("Unsaved changes");
  await editor.save();
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe("World one two");
});

test("on a slow link, typing and saving again during a save keeps everything", async ({ page, api }) => {
  const { path } = await api.create();
  const held = [];
  await onWrite(page, path, async (route) => held.push({ route, response: await route.fetch() }), 1);
  const editor = await openEditor(page, path);
  await editor.append(" one");
  await editor.save();
  await expect.poll(() => held.length).toBe(1);
  await editor.append(" two");
  await editor.save();
  await expect(editor.status).toHaveText("Saving…");
  await held[0].route.fulfill({ response: held[0].response });
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe("World one two");
});

for (const [what, answer, words] of [
  ["a 503", refuse(503, "unavailable", "Busy."), "Not saved: the server is unavailable"],
  ["a hotspot's 200", (route) => route.fulfill({ body: "<h1>Wi-Fi</h1>" }), "Not saved: the server is unavailable"],
  ["a 401", refuse(401, "unauthenticated", "Sign in."), "Not saved: you are signed out"],
]) {
  test(`${what} shows as not saved, keeps the draft, and saves once it passes`, async ({ page, api }) => {
    const { path } = await api.create();
    await onWrite(page, path, answer);
    const editor = await openEditor(page, path);
    await editor.append("!");
    await editor.save();
    await expect(editor.status).toContainText(words);
    await reload(page);
    await editor.expectText("World!");
    await expect(editor.status).toContainText(words);
    expect((await api.get(path)).body.version).toBe(1);
    await page.unrouteAll();
    await editor.expectSaved(2);
  });
}

test("offline, the editor says so, keeps working, and saves on reconnecting", async ({ page, context, api }) => {
  const { path } = await api.create();
  const editor = await openEditor(page, path);
  await context.setOffline(true);
  await editor.append(" one");
  await expect(editor.status).toHaveText("Unsaved changes · Offline");
  await editor.save();
  await expect(editor.status).toContainText("Offline. Will save");
  await editor.append(" two");
  await editor.save();
  await context.setOffline(false);
  await editor.expectSaved(3);
  expect((await api.get(path)).body.body).toBe("World one two");
});

test("a save made while the server is down arrives when it is back @postgres", async ({ page, workspace }) => {
  const server = await workspace.serve();
  const { path } = await server.api.create();
  const editor = await openEditor(page, path, server.url);
  await server.stop("SIGKILL");
  await editor.append("!");
  await editor.save();
  await expect(editor.status).toContainText("Offline");
  const { api } = await workspace.serve({ PORT: String(server.port) });
  await editor.expectSaved(2);
  await api.save(path, 2, { body: "Live again" });
  await editor.expectText("Live again");
});

for (const [what, answer, words] of [
  ["meets a newer version", (route) => route.fallback(), "was not saved, because it has changed meanwhile"],
  ["is refused", refuse(403, "forbidden", "No."), "was not saved. Your edits are kept."],
  ["is delayed", refuse(503, "unavailable", "Busy."), "is not saved yet"],
]) {
  test(`a save that ${what} after its item was left says so`, async ({ page, api }) => {
    const { path } = await api.create();
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await onWrite(page, path, (route) => released.then(() => answer(route)));
    const editor = await openEditor(page, path);
    await editor.append("!");
    await api.save(path, 1, { title: "Theirs" });
    await editor.save();
    await editor.sidebar.getByRole("link", { name: "Trash", exact: true }).click();
    await expect(editor.body).toBeHidden();
    release();
    await expect(page.getByRole("region", { name: "Notifications" })).toContainText(words);
    await editor.button("Go back").click();
    await expect(page.locator(".cm-content")).toHaveText("World!");
  });
}

test("a save that is refused when the network returns takes no keys from the typist", async ({
  page,
  context,
  api,
}) => {
  const { path } = await api.create();
  const editor = await openEditor(page, path);
  await context.setOffline(true);
  await editor.append(" one");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(editor.status).toContainText("Offline. Will save");
  await api.save(path, 1, { title: "Theirs" });
  await page.keyboard.type(" tw");
  await context.setOffline(false);
  await expect(page.getByText("Not saved. Version 2 was saved elsewhere")).toBeVisible();
  await page.keyboard.type("o");
  await editor.button("Resolve conflict").click();
  await editor.saveMerged();
  await editor.expectSaved(3);
  expect((await api.get(path)).body).toMatchObject({ title: "Theirs", body: "World one two" });
  await expect(editor.body).toBeFocused();
});

test("a proxy's own 413 is said plainly, and a shorter text is saved", async ({ page, api }) => {
  const { path } = await api.create();
  await onWrite(page, path, (route) =>
    route.request().postData().length > 100 ? route.fulfill({ status: 413, body: "<html>" }) : route.fallback(),
  );
  const editor = await openEditor(page, path);
  await editor.body.fill("Long ".repeat(30));
  await editor.save();
  await expect(page.getByText("A proxy in front of Keepboth refused it as too large")).toBeVisible();
  await editor.body.fill("Short");
  await editor.save();
  await editor.expectSaved(2);
});

test("a delayed save is sent after a reload on another page", async ({ page, api }) => {
  const { path } = await api.create();
  await onWrite(page, path, (route) => route.abort());
  const editor = await openEditor(page, path);
  await editor.append("!");
  await editor.save();
  await editor.sidebar.getByRole("link", { name: "Trash", exact: true }).click();
  await expect(page).toHaveURL("/trash");
  await reload(page);
  await expect(page.getByText("“Hello” is not saved yet")).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText("“Hello” is saved.")).toBeVisible();
  expect((await api.get(path)).body).toMatchObject({ version: 2, body: "World!" });
});
