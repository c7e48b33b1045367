import { ChangeSet, Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { overlaps } from "./overlap";

const doc = Text.of(["one", "two", "three", "four"]);

test.each([
  ["different lines", { from: 1, insert: "x" }, { from: 5, insert: "x" }, false],
  ["one line", { from: 4, insert: "x" }, { from: 7, insert: "x" }, true],
  ["a new line after a typed one", { from: 7, insert: "x" }, { from: 7, insert: "\nnew" }, false],
  ["a new line before a typed one", { from: 4, insert: "x" }, { from: 4, insert: "new\n" }, false],
  ["two new lines at one seam", { from: 3, insert: "\nmine" }, { from: 4, insert: "theirs\n" }, false],
  ["a typed line and its removal", { from: 5, insert: "x" }, { from: 4, to: 8 }, true],
  ["the line after a removed one", { from: 9, insert: "x" }, { from: 4, to: 8 }, false],
  ["a line that the one before is joined to", { from: 9, insert: "x" }, { from: 7, to: 8 }, true],
  ["a new line from the end of a removed one", { from: 7, insert: "\nnew" }, { from: 4, to: 8 }, true],
  ["a new line among removed ones", { from: 7, insert: "\nnew" }, { from: 4, to: 14 }, true],
])("%s", (_, one, other, expected) => {
  const [a, b] = [one, other].map((spec) => ChangeSet.of(spec, doc.length));
  expect([overlaps(a, b, doc), overlaps(b, a, doc)]).toEqual([expected, expected]);
});
