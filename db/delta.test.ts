import fc from "fast-check";
import { expect, test } from "vitest";
import { applyDelta, createDelta } from "./delta";

const roundTrip = (source, target) => {
  const delta = createDelta(Buffer.from(source), Buffer.from(target));
  expect(applyDelta(Buffer.from(source), delta).equals(Buffer.from(target))).toBe(true);
  return delta.length;
};

test("a delta rebuilds any text made of shared, repeated and new pieces", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 60, size: "max" }),
    fc.nat(100).map((length) => "a".repeat(length)),
  );
  const picks = fc.array(fc.nat(7), { maxLength: 20 });
  fc.assert(
    fc.property(fc.array(piece, { minLength: 8, maxLength: 8 }), picks, picks, (pieces, before, after) => {
      roundTrip(...[before, after].map((indexes) => indexes.map((index) => pieces[index]).join("")));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("edits far apart, and a move, cost about what changed", () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `Sentence number ${index} goes here. `);
  const edited = [
    "Top. ",
    ...lines.slice(2500, 4000),
    ...lines.slice(0, 2500),
    "Middle. ",
    ...lines.slice(4000),
    "End.",
  ];
  expect(roundTrip(lines.join(""), edited.join(""))).toBeLessThan(200);
});

test("so do edits at both ends of a long run of one letter", () => {
  expect(roundTrip("a".repeat(5_000_000), `b${"a".repeat(5_000_000)}b`)).toBeLessThan(100);
});

test("the stored format stays readable", () => {
  const delta = Buffer.from("000000000000000006000000" + "030000000b00000001000000" + "796f75", "hex");
  expect(applyDelta(Buffer.from("Hello world!"), delta).toString()).toBe("Hello you!");
});

test("text that follows a long addition is still shared, to its first byte", () => {
  const numbers = (from, length) => Array.from({ length }, (_, index) => (from + index) ** 2).join(" ");
  const [kept, added] = [numbers(1, 5000), numbers(10_000, 5000).replaceAll(" ", "-")];
  expect(roundTrip(`Start ${kept} end`, `${added}${kept}.`)).toBeLessThan(added.length + 50);
});

test("a short line between rewritten paragraphs is still shared", () => {
  const numbers = (from, length) => Array.from({ length }, (_, index) => (from + index) ** 2).join(" ");
  const text = (start) =>
    Array.from({ length: 50 }, (_, n) => `${numbers(start + n * 200, 200)}\n${numbers(1000 + n * 12, 12)}\n`).join("");
  const [before, after] = [text(100_000), text(200_000)];
  expect(roundTrip(before, after)).toBeLessThan(after.length - 50 * 50);
});
