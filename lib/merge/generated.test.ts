import { expect, test } from "vitest";
import { trial } from "./testing/generator/trial";

test("no generated pair of edits merges wrongly, and most merge", { timeout: 60_000 }, () => {
  const trials = Array.from({ length: 1500 }, (_, seed) => trial(seed));
  expect(trials.filter(({ verdict }) => verdict === "wrong")).toEqual([]);
  expect(trials.filter(({ verdict }) => verdict === "right").length).toBeGreaterThan(1250);
});
