import { expect } from "../support/fixtures";
import { press } from "./team-page";

/** Runs in the page: the range from the start of one phrase to the end of another, each at its `nth` place. */
function rangeIn([first, nth, last, selects]) {
  const root = document.querySelector("article, .cm-content");
  const pointAt = (offset, isEnd) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let left = offset;
    while (walker.nextNode() && left >= walker.currentNode.length + isEnd) left -= walker.currentNode.length;
    return [walker.currentNode, left];
  };
  const from = root.textContent.split(first, nth + 1).join(first).length;
  const range = new Range();
  range.setStart(...pointAt(from, 0));
  range.setEnd(...pointAt(root.textContent.indexOf(last, from) + last.length, 1));
  if (!selects) return range;
  range.startContainer.parentElement.scrollIntoView({ block: "center" });
  if (root.matches(".cm-content")) root.focus({ preventScroll: true });
  getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  // The browser's own event comes later, and a redraw before it would put CodeMirror's old selection back.
  document.dispatchEvent(new Event("selectionchange"));
  return range;
}

export function commentsOn(page) {
  const pane = page.getByRole("complementary", { name: "Comments" });
  const find = (first, { nth = 0, last = first, selects = false } = {}) =>
    page.evaluateHandle(rangeIn, [first, nth, last, selects]);
  const field = (name) => pane.getByRole("textbox", { name, exact: true });
  const thread = (text) => pane.getByRole("group", { name: /^Thread/ }).filter({ hasText: text });
  const highlighted = () =>
    page.evaluate(() =>
      [...document.querySelectorAll(".cm-content .commented")]
        .map(({ textContent }) => textContent)
        .concat(["commented", "commented-active"].flatMap((name) => [...(CSS.highlights.get(name) ?? [])].map(String)))
        .sort(),
    );
  async function select(first, options) {
    await find(first, { ...options, selects: true });
    await expect(page.getByTitle(/^Comment \(/)).toBeVisible();
  }
  async function start(first, options) {
    await select(first, options);
    await page.getByTitle(/^Comment \(/).click();
    await expect(field("Comment")).toBeFocused();
  }
  return {
    pane,
    field,
    thread,
    select,
    start,
    async comment(text, first, options) {
      await start(first, options);
      await page.keyboard.type(text);
      await press(pane, "Comment");
      await expect(thread(text)).toBeVisible();
      // The feed may bring the thread before the answer closes the form.
      await expect(field("Comment")).toHaveCount(0);
    },
    async clickOn(words) {
      const box = await (await find(words)).evaluate((range) => range.getClientRects()[0].toJSON());
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    },
    async choose(text, action) {
      await thread(text).getByRole("button", { name: "Comment actions" }).first().click();
      await page.getByRole("menuitem", { name: action }).click();
    },
    expectHighlights: (passages) => expect.poll(highlighted).toEqual(passages.toSorted()),
  };
}

export const commentsOf = async (api, path) => (await api.get(`${path}/comments`)).body.items;
