import { undo } from "@codemirror/commands";
import { expect, test } from "vitest";
import { insertCallout, insertCodeBlock, insertDivider, insertTable } from "./blocks";
import { afterDeleting } from "./command";
import { commentMarks } from "./comments";
import { definitionOf, definitions } from "./definitions";
import { makeHeading, makeList, makeQuote, toggleTask } from "./line-styles";
import { awaitPaste, finishPaste, placePasted, waitingPastes } from "./pasting";
import { slashBefore } from "./slash";
import { after, stateOf } from "./testing/marked";

test.each([
  ["a‸", makeHeading(2), "## a‸"],
  ["# a‸", makeHeading(2), "## a‸"],
  ["## a‸", makeHeading(2), "a‸"],
  ["‸", makeList("task"), "- [ ] ‸"],
  ["«a\n\nb»", makeList("number"), "1. «a\n\n2. b»"],
  ["- «a\n- b»", makeList("bullet"), "«a\nb»"],
  ["- «a\n  - b\n- c»", makeList("number"), "1. «a\n   1. b\n2. c»"],
  ["> 1. a‸", makeList("task"), "> 1. [ ] a‸"],
  ["«a\n\nb»\nc", makeQuote(), "> «a\n>\n> b»\n\nc"],
  ["> «a\n>\n> b»", makeQuote(), "«a\n\nb»"],
  ["- [ ] a‸", toggleTask(), "- [x] a‸"],
  ["```\n- [ ] a‸\n```", toggleTask(), "```\n- [ ] a‸\n```"],
  ["a\n‸", insertDivider, "a\n\n---\n\n‸"],
  ["a‸b\nc", insertCodeBlock, "ab\n\n```\n‸\n```\n\nc"],
  ["- a‸", insertCodeBlock, "- a\n\n  ```\n  ‸\n  ```\n"],
  ["«a ``` b»", insertCodeBlock, "````\n«a ``` b»\n````"],
  ["«a»", insertCallout, "> [!NOTE]\n> «a»"],
  ["‸\nb", insertTable, "| «Column 1» | Column 2 |\n| -------- | -------- |\n|          |          |\n\nb"],
])("%j", (before, command, expected) => expect(after(before, command)).toBe(expected));

test("a choice from the menu takes its name away in the same step", () => {
  const choose = afterDeleting({ from: 0, to: 3 }, makeHeading(1));
  expect([after("/h1‸", choose), after("/h1‸", choose, undo)]).toEqual(["# ‸", "/h1‸"]);
});

test("a slash asks for the menu only where it starts a word of prose", () => {
  const asks = (marked) => slashBefore(stateOf(marked), marked.indexOf("‸")) !== undefined;
  expect(["/‸", "a /ta‸", "- /‸", "> /code b‸"].filter((text) => !asks(text))).toEqual([]);
  const paths = ["a/‸", "a/b‸", "https:/‸", "https://‸", "//‸", "/usr/‸", "/usr/li‸", "1 / ‸", "/‸etc", "~/‸", "</‸"];
  const markup = ["`ls /‸`", "`ls /‸", "```\n/‸", "    /‸", "[a]( /‸", "[[a /‸", "[a]: /‸", "---\nat: /‸\n---"];
  expect([...paths, ...markup].filter(asks)).toEqual([]);
});

test("definitions follow the text", () => {
  const state = stateOf("a\n\n[One]: 1.md\n[two]: 2.md", [definitions, commentMarks]);
  const changed = state.update({
    changes: [
      { from: 0, insert: "[new]: 3.md\n" },
      { from: 15, to: 16 },
    ],
  }).state;
  expect(["one", "two", "NEW"].map((label) => definitionOf(changed, label))).toEqual([
    "[One]: 1.md",
    undefined,
    "[new]: 3.md",
  ]);
});

test.each([
  ["a ‸ b", "**x**", "a **x** b"],
  ["a!‸", "[x](y)", "a\\![x](y)"],
  ["a‸b", "# x", "a\n\n# x\n\nb"],
  ["> a ‸", "x\n\ny", "> a x\n>\n> y"],
  ["- a\n  - ‸", "- x\n- y", "- a\n  - x\n  - y"],
  ["|a|\n|-|\n| ‸ |", "x|y\n\nz", "|a|\n|-|\n| x\\|y<br>z |"],
])("Markdown pasted into %j", (before, markdown, expected) => {
  const state = stateOf(before);
  expect(state.update({ changes: placePasted(state, state.selection.main, markdown) }).newDoc.toString()).toBe(
    expected,
  );
});

test("pastes that wait keep their order, before what is typed, and spare text that has changed", () => {
  const { state } = stateOf("one two", waitingPastes).update({
    effects: [awaitPaste.of({ from: 4, to: 7 }), awaitPaste.of({ from: 7, to: 7 })],
  });
  const typed = state.update({
    changes: [
      { from: 0, insert: ">" },
      { from: 7, insert: "!" },
    ],
  }).state;
  expect(typed.field(waitingPastes)).toEqual([
    { from: 5, to: 8 },
    { from: 8, to: 8 },
  ]);
  const first = typed.update({ changes: { from: 5, to: 8, insert: "first" }, effects: finishPaste.of(null) }).state;
  expect(first.field(waitingPastes)).toEqual([{ from: 10, to: 10 }]);
  expect(state.update({ changes: { from: 5, insert: "x" } }).state.field(waitingPastes)[0]).toEqual({ from: 8, to: 8 });
});
