import { randomUUID } from "node:crypto";
import { expect } from "../support/fixtures";

/** On the shared server, the tree is sure to show only what stands next to the open item. */
export const newFolder = () => randomUUID();

/** The sidebar's tree, found by role and name. */
export function treeOn(page) {
  const tree = page.getByRole("tree", { name: "Pages" });
  const row = (name) => tree.getByRole("treeitem", { name, exact: true });
  const outline = (rows) => rows.map((row) => "  ".repeat(row.ariaLevel - 1) + row.textContent);
  return {
    tree,
    row,
    name: page.getByRole("textbox", { name: "Name" }),
    undo: () => page.getByRole("button", { name: "Undo" }).click(),
    /** Each level is indented by two spaces. */
    expectRows: (...rows) => expect.poll(() => tree.getByRole("treeitem").evaluateAll(outline)).toEqual(rows),
    async choose(name, action) {
      await row(name).click({ button: "right" });
      await page.getByRole("menuitem", { name: action }).click();
    },
  };
}
