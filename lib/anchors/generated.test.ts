import { expect, test } from "vitest";
import { followRanges } from ".";
import { hardTexts } from "./testing/hard-texts";
import { mixes, trial } from "./testing/trial";

test.each(Object.entries(mixes))("generated edits, %s: no passage is misplaced, and few are lost", (_, mix) => {
  const results = Array.from({ length: 100 }, (_, seed) => trial(seed + 1, mix)).flat();
  expect(results.filter(({ verdict }) => verdict === "wrong")).toEqual([]);
  expect(results.filter(({ verdict }) => verdict === "lost").length).toBeLessThan(results.length * 0.04);
});

test.each(Object.entries(hardTexts))("%s: each answer is null or a range of the new text", (_, make) => {
  const { before, after, ranges } = make(30_000, 60);
  const found = followRanges(before, after, ranges);
  expect(found).toHaveLength(60);
  expect(found.filter((range) => range && !(range[0] >= 0 && range[0] < range[1] && range[1] <= after.length))).toEqual(
    [],
  );
});
