import { expect, test } from "vitest";
import { authorsBetween } from "./authors";

/** Versions 1 and up, newest first. */
const history = (...entries) =>
  entries
    .map(([updated_by, more], index) => ({ version: index + 1, action: "edited", typists: [], updated_by, ...more }))
    .reverse();

test("names those who changed the text between two versions, each once", async () => {
  const trip = [
    ["Cy", { action: "trashed" }],
    ["Cy", { action: "restored", restored_from: "trash" }],
  ];
  const versions = history(["Me"], ["Ada"], ...trip, ["Bo"], ["Ada"], ["Later"]);
  expect(await authorsBetween(versions, 1, 6)).toEqual(["Ada", "Bo"]);
});

test("admits to authors that it cannot name", async () => {
  expect(await authorsBetween(history([null], [null]), 0, 2)).toEqual([]);
  expect(await authorsBetween(history([null], ["Ada"]), 0, 2)).toEqual(["someone", "Ada"]);
  expect(await authorsBetween(history(["Bo"], ...Array(1000).fill(["Ada"])), 0, 1001)).toEqual(["Ada", "others"]);
});

test("credits every typist, and tells a program from its owner", async () => {
  const versions = history(["Cy", { typists: ["Bo", "Cy"] }], ["Bo", { token_name: "CI" }], ["Bo"]);
  expect(await authorsBetween(versions, 0, 3)).toEqual(["Bo", "Cy", "Bo (via CI)"]);
});
