import fc from "fast-check";
import { expect, test } from "vitest";
import { toLineFeeds, withLineEndsOf } from "./line-ends";

const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n", "\r"), maxLength: 30 });

test("an untouched text comes back exactly, and an edited one reads as it was typed", () => {
  const property = fc.property(text, text.map(toLineFeeds), (original, edited) => {
    expect(withLineEndsOf(original, toLineFeeds(original))).toBe(original);
    expect(toLineFeeds(withLineEndsOf(original, edited))).toBe(edited);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("in a mixed text an edited line keeps its end, and a new line takes the commonest", () => {
  expect(withLineEndsOf("a\r\nb\nc\r\nd\re", "a\nB\nc\nnew\nd\ne")).toBe("a\r\nB\nc\r\nnew\r\nd\re");
});

test("untouched lines keep their ends through an edit too large to compare", () => {
  const original = "a\nb\r\n\nc\r\n\r\n";
  const pasted = Array.from({ length: 3000 }, (_, n) => `line ${n}\n`).join("");
  expect(withLineEndsOf(original, pasted + toLineFeeds(original)).slice(-original.length)).toBe(original);
});
