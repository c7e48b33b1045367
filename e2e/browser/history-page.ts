import { expect } from "../support/fixtures";

export async function openHistory(editor) {
  await editor.button("History").click();
  const panel = editor.page.getByRole("dialog", { name: "History" });
  const changes = panel.getByRole("region", { name: "Changes" });
  const button = (name) => panel.getByRole("button", { name });
  return {
    panel,
    changes,
    button,
    versions: button(/^Version \d/),
    select: (version) => button(new RegExp(`^Version ${version} `)).click(),
    async expectMarked(removed, added) {
      await expect(changes.getByRole("deletion")).toHaveText(removed);
      await expect(changes.getByRole("insertion")).toHaveText(added);
    },
  };
}
