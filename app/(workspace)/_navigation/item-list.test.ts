import { expect, test } from "vitest";
import { withFirstPage, withNextPage } from "./item-list";

/** "3.2" is item 3 at version 2. */
const page = (entries, next) => ({
  items: entries.split(" ").map((entry) => ({ id: Number(entry[0]), version: Number(entry[2] ?? 1) })),
  next,
});

test("a changed item moves to the front of a long list", () => {
  expect(withFirstPage(page("6 5 4 3 2", "far"), page("3.2 6", "near"))).toEqual(page("3.2 6 5 4 2", "far"));
});

test("a list starts again when more than a page has changed", () => {
  expect(withFirstPage(page("4 3 2", "far"), page("9 8", "near"))).toEqual(page("9 8", "near"));
});

test("a next page repeats no item", () => {
  expect(withNextPage(page("3.2 5", "a"), page("4 3", null))).toEqual(page("3.2 5 4", null));
});
