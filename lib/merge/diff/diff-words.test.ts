import { expect, test } from "vitest";
import { diffWords } from "..";

const marks = { same: ["", ""], removed: ["[", "]"], added: ["{", "}"] };
const marked = (before, after) =>
  diffWords(before, after)
    .map(({ kind, text }) => marks[kind].join(text))
    .join("");

test.each([
  ["", "", ""],
  ["", "new", "{new}"],
  ["The cat sat.", "The cats sat.", "The [cat]{cats} sat."],
  ["It is red.", "It is red!", "It is red[.]{!}"],
  ["a big red cat", "a small black cat", "a [big red]{small black} cat"],
  ["Pay 4,000 by 2026-12-31.", "Pay 6,500 by 2027-01-15.", "Pay [4,000]{6,500} by [2026-12-31]{2027-01-15}."],
  ["I don't", "I didn't", "I [don't]{didn't}"],
  ["A.\n\nC.\n", "A.\n\nB.\n\nC.\n", "A.\n\n{B.\n\n}C.\n"],
  ["a\r\nb", "a\nb", "a[\r\n]{\n}b"],
  ["so 😀", "so 😁", "so [😀]{😁}"],
  ["👍🏽", "👍🏿", "[👍🏽]{👍🏿}"],
  ["🇩🇪🇫🇷", "🇩🇪🇫🇮", "🇩🇪[🇫🇷]{🇫🇮}"],
  ["今天下雨", "今天下雪", "今天下[雨]{雪}"],
  ["un cafe\u0301", "un cafe\u0300", "un [cafe\u0301]{cafe\u0300}"],
])("%j to %j", (before, after, expected) => {
  expect(marked(before, after)).toBe(expected);
});
