import { expect } from "../support/fixtures";
import { press } from "./team-page";

export async function chooseInMenu(page, name) {
  await press(page, "More actions");
  await page.getByRole("menuitem", { name, exact: true }).click();
}

export const sendDialog = (page) => page.getByRole("dialog", { name: "Send suggestion" });
export const reviewOf = (page, id = 1) => page.getByRole("dialog", { name: `Suggestion ${id}` });

export async function startSuggesting(page) {
  await chooseInMenu(page, "Suggest");
  await expect(page.getByText("You are suggesting.")).toBeVisible();
}

export async function sendSuggestion(page) {
  await press(sendDialog(page), "Send suggestion");
  await expect(page.getByText("Suggestion sent.")).toBeVisible();
}
