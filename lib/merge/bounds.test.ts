import { expect, test } from "vitest";
import { diffWords, keepBoth, mergedText, mergeText } from ".";
import { bounds } from "./budget";
import { expectAsked, expectMerged, spell } from "./testing/outcomes";

const SIZE = 5 * 1024 * 1024 - 16;

// Speed is the benchmark's business. Quadratic work on texts of this size would never finish.
test.each(["x", " ", "\n", "a ", "a\n", "`", ">", "- ", "-|", "<", "[", ".", "雨", "😀", "\u0301", "\u200d", "\r\n"])(
  "5 MiB of %j is merged and compared without loss",
  (unit) => {
    const filler = unit.repeat(SIZE / Buffer.byteLength(unit));
    const [base, mine, theirs] = [`${filler}a`, `${filler}b`, `${unit}${filler}c`];
    const merge = mergeText({ base, mine, theirs });
    expect(merge.clean).toBe(false);
    expect(mergedText(merge, (conflict) => conflict.theirs) === theirs).toBe(true);
    expect(mergedText(merge, (conflict) => keepBoth(conflict, "body")).endsWith("c")).toBe(true);
    const parts = diffWords(`z${base}`, theirs);
    expect([spell(parts, "added") === `z${base}`, spell(parts, "removed") === theirs]).toEqual([true, true]);
  },
);

test("a long text with many edits still merges", () => {
  const page = (first, second) =>
    Array.from({ length: 20_000 }, (_, i) =>
      i % 100 ? `Paragraph ${i} stays.` : `${first} ${i}. ${second} too.`,
    ).join("\n\n");
  expectMerged(page("Old", "Old"), page("Mine", "Old"), page("Old", "Theirs"), page("Mine", "Theirs"));
});

test("past the bound on lines, the conflict runs from the first change to the last", () => {
  const filler = "line\n".repeat(bounds.lines);
  const page = (middle) => `${filler}${middle}\n${filler}`;
  const merge = mergeText({ base: page("a\n\nb"), mine: page("A\n\nb"), theirs: page("a\n\nB") });
  expect(merge.chunks.filter((chunk) => chunk.kind === "conflict")).toEqual([
    { kind: "conflict", base: "a\n\nb\n", mine: "A\n\nb\n", theirs: "a\n\nB\n", reason: "too-large" },
  ]);
});

test("more conflicts than anyone would answer become one", () => {
  const page = (word) => Array.from({ length: bounds.conflicts + 1 }, (_, i) => `${word} ${i}.\n\n`).join("");
  expect(expectAsked(page("Old"), page("Mine"), page("Theirs")).conflicts).toHaveLength(1);
});

test("thousands of changes merge from one side, and are one question from both", () => {
  const items = (name) => Array.from({ length: 4100 }, (_, index) => `- ${name} ${index}\n`).join("");
  const page = (first, second) => `## A\n\n- a\n${first}\n## B\n\n- b\n${second}`;
  const [base, mine] = [page("", ""), page(items("pear"), "")];
  expect(mergeText({ base, mine, theirs: page("", "- plum\n") }).clean).toBe(true);
  const { chunks } = mergeText({ base, mine, theirs: page("", items("plum")) });
  expect(chunks.filter(({ kind }) => kind === "conflict")).toMatchObject([{ reason: "too-large" }]);
});
