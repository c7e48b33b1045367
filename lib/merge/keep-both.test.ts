import { expect, test } from "vitest";
import { keepBoth } from ".";
import { expectAsked } from "./testing/outcomes";

test.each([
  ["sentences", "Hi. Bye.", "Hi. One. Bye.", "Hi. Two. Bye.", "Hi. One. Two. Bye."],
  ["last sentences", "Hi.", "Hi. One.", "Hi. Two.", "Hi. One. Two."],
  ["first sentences", "Bye.", "One. Bye.", "Two. Bye.", "One. Two. Bye."],
  ["paragraphs", "A.\n\nZ.", "A.\n\nOne.\n\nZ.", "A.\n\nTwo.\n\nZ.", "A.\n\nOne.\n\nTwo.\n\nZ."],
  ["last paragraphs", "A.\n", "A.\n\nOne.\n", "A.\n\nTwo.\n", "A.\n\nOne.\n\nTwo.\n"],
  ["versions of a paragraph", "Old.\n\nZ.", "One.\n\nZ.", "Two.\n\nZ.", "One.\n\nTwo.\n\nZ."],
  ["versions of the last paragraph", "A.\n\nOld", "A.\n\nOne", "A.\n\nTwo", "A.\n\nOne\n\nTwo"],
  ["versions of a line", "a\nold\nz", "a\none\nz", "a\ntwo\nz", "a\none\ntwo\nz"],
  ["versions of the last line", "a\nold", "a\none", "a\ntwo", "a\none\ntwo"],
  ["last lines", "a\n", "a\none\n", "a\ntwo\n", "a\none\ntwo\n"],
  ["items", "- a\n\nZ.", "- a\n- b\n\nZ.", "- a\n- c\n\nZ.", "- a\n- b\n- c\n\nZ."],
  ["versions of an item", "- Old.\n- z", "- One.\n- z", "- Two.\n- z", "- One.\n- Two.\n- z"],
  ["versions of the only item", "- old", "- one", "- two", "- one\n- two"],
  ["rows", "| a |\n|---|", "| a |\n|---|\n| b |", "| a |\n|---|\n| c |", "| a |\n|---|\n| b |\n| c |"],
  ["lines of code", "```\nx()\n```", "```\ny()\n```", "```\nz()\n```", "```\ny()\nz()\n```"],
  ["texts without a full stop", "Old text", "My text", "Their text", "My text\n\nTheir text"],
  ["headings", "# Old", "# One", "# Two", "# One\n\n# Two"],
  ["a deletion and an edit", "A.\n\nOld.\n\nZ.", "A.\n\nZ.", "A.\n\nNew.\n\nZ.", "A.\n\nNew.\n\nZ."],
])("keeping both %s", (_, base, mine, theirs, expected) => {
  expect(expectAsked(base, mine, theirs).both).toBe(expected);
});

test("keeping both titles stays on one line", () => {
  expect(keepBoth({ base: "Old", mine: "# One", theirs: "# Two" }, "title")).toBe("# One # Two");
});
