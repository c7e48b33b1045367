import AxeBuilder from "@axe-core/playwright";
import { expect } from "../support/fixtures";

export const plan = "Meet on Monday.\n\nBring the plans.\n\nLunch is at noon.";

/** The editor screen, found as a person would find it: by role and name. */
export function editorOn(page) {
  const body = page.getByRole("textbox", { name: "Body" });
  const status = page.getByRole("status");
  const dialog = page.getByRole("dialog", { name: "Resolve conflict" });
  const button = (name) => page.getByRole("button", { name });
  const text = async () => (await body.locator(".cm-line").allTextContents()).join("\n");
  return {
    page,
    body,
    status,
    dialog,
    button,
    title: page.getByRole("textbox", { name: "Title" }),
    sidebar: page.getByRole("navigation", { name: "Workspace" }),
    /** The list for earlier keys stays on screen until the next has come, and takes no click meanwhile. */
    completion: (name) =>
      page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").getByRole("option", { name }),
    save: () => button("Save").click(),
    saveMerged: () => button("Save merged version").click(),
    async expectText(expected) {
      await expect(body).toBeVisible();
      await expect.poll(text).toBe(expected);
    },
    expectSaved: (version) => expect(status).toHaveText(`Saved as version ${version}`),
    async replace(old, replacement) {
      await body.fill((await text()).replace(old, replacement));
      await expect(body).toContainText(replacement);
    },
    /** With real keys, which the browser's own undo history takes note of. */
    async typeOver(old, replacement) {
      const from = (await text()).indexOf(old);
      await body.press("ControlOrMeta+Home");
      for (let at = 0; at < from + old.length; at++) {
        await page.keyboard.press(at < from ? "ArrowRight" : "Shift+ArrowRight");
      }
      await page.keyboard.type(replacement);
    },
    async append(words) {
      await body.press("ControlOrMeta+End");
      await page.keyboard.type(words);
    },
  };
}

/** Home lists an item with a draft among the recent ones too. */
export const draftsOnHome = (page) =>
  page.getByRole("heading", { name: "Unsaved edits in this browser" }).locator("+ ul");

export async function openEditor(page, path, origin = "") {
  await page.goto(`${origin}/edit${path}`);
  const editor = editorOn(page);
  await expect(editor.body).toBeVisible();
  return editor;
}

/** Hands each write to the item at `path` to `handle`, the first `times` times. */
export function onWrite(page, path, handle, times = Number.POSITIVE_INFINITY) {
  let left = times;
  return page.route(`**${path}`, (route) =>
    route.request().method() !== "GET" && left-- > 0 ? handle(route) : route.fallback(),
  );
}

/** Keeps matching requests waiting until the returned function is called. */
export async function hold(page, address) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(address, (route) => released.then(() => route.continue()));
  return release;
}

/** Reloads, and answers the warning about unsaved text with "leave". */
export async function reload(page) {
  const leave = (warning) => warning.accept();
  page.on("dialog", leave);
  await page.reload();
  page.off("dialog", leave);
}

export const refuse = (status, name, detail) => (route) =>
  route.fulfill({
    status,
    contentType: "application/problem+json",
    json: { type: `/problems/${name}`, status, detail },
  });

export async function expectAccessible(page) {
  await expect(page.locator("h1, [role=dialog]").first(), "the screen has loaded").toBeAttached();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // Otherwise axe opens a page of its own for each check, which only frames from other origins need.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(found, colorScheme).toEqual([]);
  }
}
