import { writeFileSync } from "node:fs";
import { expect, test } from "../support/fixtures";
import { type Driver, startFirefox, startWebKit } from "./webdriver";

const [control, end, enter] = ["\uE009", "\uE010", "\uE006"];
const body = '[role="textbox"][aria-label="Body"]';

/** A page that is worked with real keys and clicks. */
function pageIn({ send }: Driver) {
  const run = (script, ...args) => send("ExecuteScript", { script: `return (${script})(...arguments)`, args });
  const act = (type, actions) => send("PerformActions", { actions: [{ type, id: type, actions }] });
  const keys = (type, values) => values.map((value) => ({ type, value }));
  const textOf = (selector) => run((css) => document.querySelector(css)?.textContent, selector);

  function centreOf(selector, name) {
    const isNamed = (one) => !name || [one.getAttribute("aria-label"), one.textContent.trim()].includes(name);
    const found = [...document.querySelectorAll(selector)].find(
      (one) => isNamed(one) && one.getAttribute("aria-disabled") !== "true" && one.offsetParent,
    );
    const box = found?.getBoundingClientRect();
    return box ? { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + Math.min(box.height / 2, 12)) } : null;
  }

  return {
    run,
    async open(url) {
      await send("Navigate", { url });
      await run(() => {
        window.errors = [];
        addEventListener("error", ({ message }) => window.errors.push(message));
        addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
      });
    },
    async click(selector, name = "") {
      await expect.poll(() => run(centreOf, selector, name), `${selector} ${name}`).not.toBeNull();
      const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      await act("pointer", [{ type: "pointerMove", ...(await run(centreOf, selector, name)) }, ...press]);
    },
    type: (text) =>
      act(
        "key",
        [...text].flatMap((key) => [...keys("keyDown", [key]), ...keys("keyUp", [key])]),
      ),
    chord: (...held) => act("key", [...keys("keyDown", held), ...keys("keyUp", held.reverse())]),
    expectText: (selector, text) => expect.poll(() => textOf(selector), selector).toContain(text),
    expectNoErrors: async () => expect(await run(() => window.errors), "errors in the browser").toEqual([]),
  };
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKitGTK: startWebKit })) {
  test(`${name}: write, settle a conflict, recover a draft, and search`, async ({ workspace }, info) => {
    const { url, client } = await workspace.serve();
    const driver = await start(workspace.folder);
    console.log(`${name} ${driver.version}`);
    const page = pageIn(driver);
    const stored = async () => (await client.documents.get(1)).body;
    const picture = async (step) =>
      writeFileSync(
        info.outputPath(`${step}.png`),
        String(await driver.send("TakeScreenshot", { full: false })),
        "base64",
      );
    const newTab = async () => (await driver.send("NewWindow", { type: "tab" })).handle;

    try {
      await page.open(url);
      await page.click("button", "New document");
      await page.click('[aria-label="Title"]');
      await page.chord(control, "a");
      await page.type("Aardvark plan");
      await page.click(body);
      await page.type(`Bring the plans.${enter}${enter}Meet on`);
      await page.chord(control, "s");
      await page.expectText('[role="status"]', "Saved as version 2");
      expect(await client.documents.get(1)).toMatchObject({
        title: "Aardvark plan",
        body: "Bring the plans.\n\nMeet on",
      });

      await page.type(" Tuesday.");
      await client.documents.update(1, (item) => ({ body: `${item.body.replace("plans", "maps")} Friday.` }));
      await page.expectText("main", "Version 3 was saved elsewhere");
      await page.click("button", "Save");
      await page.expectText('[role="dialog"]', "Resolve conflict");
      await page.click("button", "Keep mine");
      await picture("conflict");
      await page.click("button", "Save merged version");
      await page.expectText('[role="status"]', "Saved as version 4");
      expect(await stored()).toBe("Bring the maps.\n\nMeet on Tuesday.");

      await page.click(body);
      await page.chord(control, end);
      await page.type(" Last words");
      await page.expectNoErrors();
      const handle = await newTab();
      await driver.send("CloseWindow");
      await driver.send("SwitchToWindow", { handle });
      await page.open(`${url}/edit/documents/1`);
      await page.click("button", "Restore draft");
      await page.expectText(body, "Last words");
      await page.click("button", "Save");
      await page.expectText('[role="status"]', "Saved as version 5");
      expect(await stored()).toBe("Bring the maps.\n\nMeet on Tuesday. Last words");

      await client.articles.create({ title: "Opening hours", body: "The Café opens at nine." });
      await page.chord(control, "k");
      await page.type("cafe");
      await page.expectText('[role="option"] mark', "Café");
      await picture("search");
      await page.type(enter);
      await page.expectText("article p", "The Café opens at nine.");
      await page.expectNoErrors();
    } finally {
      await picture("last").finally(driver.quit);
    }
  });
}
