import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pageDocuments } from "./testing/generator/documents";
import { trial } from "./testing/generator/trial";

const pages = ["api", "architecture", "merging"].flatMap((name) =>
  pageDocuments(readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8")),
);

test.each([
  ["made-up documents", 1500, []],
  ["pages of the manual", 100, pages],
])("edits whose right merge is known, to %s", { timeout: 60_000 }, (_, count, documents) => {
  const trials = Array.from({ length: count }, (_, seed) => trial(seed, documents));
  expect(trials.filter(({ verdict }) => verdict === "wrong")).toEqual([]);
  expect(trials.filter(({ verdict }) => verdict === "right").length).toBeGreaterThan(count * 0.8);
});
