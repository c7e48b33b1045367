import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "@/lib/merge";
import { outdatedWording } from "./choices";
import { review } from "./review";

const reviewOf = (base, mine, theirs) =>
  review({ base: { title: "T", body: base }, mine: { title: "T", body: mine }, theirs: { title: "T", body: theirs } });

const word = fc.constantFrom("one ", "two ", "red ", "😀 ", "今天", ". ", "\n", "\n\n", "- ");
const edits = fc.array(fc.tuple(fc.nat(40), fc.nat(2), fc.array(word, { maxLength: 2 })), { maxLength: 3 });
const sides = fc.tuple(fc.array(word, { maxLength: 40, size: "max" }), edits, edits).map(([words, ...changes]) => {
  const apply = (list) => list.reduce((text, [at, count, added]) => text.toSpliced(at, count, ...added), words);
  return [words, ...changes.map(apply)].map((text) => text.join(""));
});

test("what the dialog shows is what would be saved", () => {
  const kept = (spans) => spans.map(({ kind, text }) => (kind === "removed" ? "" : text)).join("");
  const property = fc.property(sides, ([base, mine, theirs]) => {
    const { body, merge } = reviewOf(base, mine, theirs);
    const shown = body.map((passage, index) => {
      if (passage.kind !== "overlap") return passage.text ?? kept(passage.spans);
      const before = passage.before === body[index - 1]?.after ? "" : kept(passage.before);
      return `${before}<>${kept(passage.after)}`;
    });
    expect(shown.join("")).toBe(merge.body.chunks.map((chunk) => chunk.text ?? "<>").join(""));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("each combined change is put down to its author, deletions too", () => {
  const { body } = reviewOf(
    "One.\n\nTwo.\n\nThree.\n\nFour.\n",
    "Uno.\n\nTwo.\n\nThree.\n\nFour.\n",
    "One.\n\nTwo.\n\nFour.\n",
  );
  const changes = body.flatMap(({ spans = [] }) => spans.filter(({ kind, text }) => kind !== "same" && text.trim()));
  expect(changes.map(({ kind, by, text }) => `${by} ${kind} ${text.match(/\w+/)}`)).toEqual([
    "mine removed One",
    "mine added Uno",
    "theirs removed Three",
  ]);
});

test("equal overlaps have keys of their own, and wording for one that is gone is reported", () => {
  const twice = (word) => `${word}\n\nA line between.\n\n${word}\n`;
  const [first, second] = reviewOf(twice("red"), twice("green"), twice("blue")).overlaps;
  expect(first.key).not.toBe(second.key);
  const choices = { [first.key]: { keep: "written", text: "teal" } };
  expect(outdatedWording(reviewOf(twice("red"), twice("green"), twice("pink")), choices)).toEqual(["teal"]);
});

test("the changes between two texts turn one into the other", () => {
  const property = fc.property(sides, ([before, after]) => {
    const apply = (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to);
    expect(changesBetween(before, after).reduceRight(apply, before)).toBe(after);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
