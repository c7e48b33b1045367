import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "../support/fixtures";

test("the API reference can be browsed, is accessible, and loads nothing from elsewhere", async ({ page, baseURL }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/reference");
  const save = page.locator("#putDocument");
  await save.getByText("/documents/{id}").click();
  await expect(save.getByText("If-Match", { exact: true })).toBeVisible();
  await save.getByRole("link", { name: "StaleProblem" }).click();
  await expect(page.locator("#StaleProblem").getByText("current_version")).toBeInViewport();
  await expect(page.locator("#ItemPage")).toContainText("next string or null");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect([...origins]).toEqual([baseURL]);
});
