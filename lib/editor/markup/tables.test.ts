import { expect, test } from "vitest";
import { breakInCell, cellBelow, nextCell, previousCell } from "./table-keys";
import { widthOf } from "./table-layout";
import { after, stateOf } from "./testing/marked";

const lines = (...rows) => rows.join("\n");

test("Tab aligns by width and by the alignment marks, and keeps escaped bars", () => {
  expect(after(lines("|a‸|b|c|", "|:-|:-:|-:|", "|日本語|x \\| y|12345|"), nextCell)).toBe(
    lines("| a      |   b‸    |     c |", "| :----- | :----: | ----: |", "| 日本語 | x \\| y | 12345 |"),
  );
  expect(["é", "e\u0301", "👍🏽", "👨‍👩‍👧", "🇩🇪", "❤️", "ｱ"].map(widthOf)).toEqual([1, 1, 2, 2, 2, 2, 1]);
});

test("Tab skips the dashes, fills short rows and adds one at the end", () => {
  const head = lines("> | a   | b   |", "> | --- | --- |");
  expect(after(lines("> a | b‸", "> --|--", "> c"), nextCell)).toBe(lines(head, "> | c‸   |     |"));
  expect(after(lines(head, "> | c | d‸ |"), nextCell)).toBe(lines(head, "> | c   | d   |", "> | ‸    |     |"));
  expect(after(lines(head, "> | c‸ | d | extra |"), previousCell)).toBe(
    lines("> | a   | b‸   |", "> | --- | --- |", "> | c   | d   | extra |"),
  );
});

test("Enter goes down a column, and out of an empty last row", () => {
  const table = lines("| a   | b‸   |", "| --- | --- |");
  expect(after(table, cellBelow)).toBe(lines("| a   | b   |", "| --- | --- |", "|     | ‸    |"));
  expect(after(table, cellBelow, cellBelow)).toBe(lines("| a   | b   |", "| --- | --- |", "", "‸"));
  expect(after("|a|b|\n|-|-|‸", cellBelow)).toBe("|a|b|\n|-|-|‸");
});

test("a new table's headings are typed over, and neither Enter nor Shift+Enter breaks a row", () => {
  const dashes = "| --- | -------- |";
  const named = after(lines("| a‸ | Column 2 |", dashes), nextCell);
  expect(named).toBe(lines("| a   | «Column 2» |", dashes));
  expect(after(named, cellBelow)).toBe(lines("| a   | Column 2 |", dashes, "|     | ‸         |"));
  expect(after("|a‸|\n|-|", breakInCell)).toBe("|a<br>‸|\n|-|");
});

test("what someone types in a cell at the same moment stays where they typed it", () => {
  const state = stateOf(lines("|a‸|     wide one    |", "|-|-:|", "|some   |b|"));
  nextCell({
    state,
    dispatch({ changes, newDoc }) {
      changes.iterChanges((from, to, _, __, added) => expect(state.sliceDoc(from, to) + added).toMatch(/^[ -]*$/));
      for (const word of ["wide", "one", "some"]) {
        const from = state.doc.toString().indexOf(word) + 2;
        const typed = state.changes({ from, insert: "!" }).map(changes).apply(newDoc);
        expect(typed.toString()).toContain(`${word.slice(0, 2)}!${word.slice(2)}`);
      }
    },
  });
  expect.hasAssertions();
});
