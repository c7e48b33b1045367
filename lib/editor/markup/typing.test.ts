import { insertNewlineAndIndent } from "@codemirror/commands";
import { expect, test } from "vitest";
import { continueBlock, lineAboveHeading } from "./enter";
import { finishLink, leaveStyles } from "./leave-marks";
import { after, markedOf, run, stateOf } from "./testing/marked";
import { typedMarks } from "./typed-marks";

const key = (character) => (target) =>
  character === "\n"
    ? continueBlock(target) || insertNewlineAndIndent(target)
    : target.dispatch(target.state.update(target.state.replaceSelection(character), { userEvent: "input.type" }));

const typed = (text) => run(stateOf("‸", typedMarks), ...[...text].map(key));

test.each([
  "- one\n- two\n- three\n\nafter",
  "1. one\n2. two\n3. three",
  "1. one\n1. two\n- three",
  "- [ ] a\n- [x] b",
  "- a\n  - b\n    - c\n- d\n  more",
  "> a\n> b\n> > c\n> - d\n> - e",
])("%j can be typed with all of its marks", (text) => expect(`${typed(text).doc}`).toBe(text));

test.each([
  ["> a\n- b\n- c", "> a\n> - b\n> - c‸"],
  ["- a\n> b", "- a\n- > b‸"],
  ["- a\n-5 and *b* - c", "- a\n- -5 and *b* - c‸"],
  ["- a\n- - b", "- a\n- - b‸"],
])("other marks and text stay after those of Enter: %j", (text, expected) => {
  expect(markedOf(typed(text))).toBe(expected);
});

test.each([
  ["- ***a‸***", [leaveStyles, continueBlock], "- ***a***\n- ‸"],
  ["**a‸b**", [leaveStyles], "**a‸b**"],
  ["[a‸]()", [finishLink], "[a](‸)"],
  ["[a](b‸) c", [finishLink], "[a](b)‸ c"],
  ["[a‸](b) c", [finishLink], "[a](b)‸ c"],
  ["[a‸] c", [finishLink], "[a‸] c"],
  ["## ‸a", [lineAboveHeading], "\n## ‸a"],
  ["```\n# ‸a\n```", [lineAboveHeading], "```\n# ‸a\n```"],
])("Enter breaks no marks: %j", (before, commands, expected) => expect(after(before, ...commands)).toBe(expected));
