import { expect, test } from "vitest";
import { keepBoth } from ".";
import { expectAsked } from "./testing/outcomes";

test.each([
  [
    "look-alike sentences",
    "Hi. Bye.",
    "Hi. We eat here. Bye.",
    "Hi. We eat there. Bye.",
    "Hi. We eat here. We eat there. Bye.",
  ],
  ["look-alike last sentences", "Hi.", "Hi. We eat here.", "Hi. We eat there.", "Hi. We eat here. We eat there."],
  ["look-alike first sentences", "Bye.", "We eat here. Bye.", "We eat there. Bye.", "We eat here. We eat there. Bye."],
  [
    "look-alike paragraphs",
    "A.\n\nZ.",
    "A.\n\nWe eat here.\n\nZ.",
    "A.\n\nWe eat there.\n\nZ.",
    "A.\n\nWe eat here.\n\nWe eat there.\n\nZ.",
  ],
  [
    "look-alike last paragraphs",
    "A.\n",
    "A.\n\nWe eat here.\n",
    "A.\n\nWe eat there.\n",
    "A.\n\nWe eat here.\n\nWe eat there.\n",
  ],
  ["versions of a paragraph", "Old.\n\nZ.", "One.\n\nZ.", "Two.\n\nZ.", "One.\n\nTwo.\n\nZ."],
  ["versions of the last paragraph", "A.\n\nOld", "A.\n\nOne", "A.\n\nTwo", "A.\n\nOne\n\nTwo"],
  ["versions of a line", "a\nold\nz", "a\none\nz", "a\ntwo\nz", "a\none\ntwo\nz"],
  ["versions of the last line", "a\nold", "a\none", "a\ntwo", "a\none\ntwo"],
  ["look-alike last lines", "a\n", "a\nwe eat here\n", "a\nwe eat there\n", "a\nwe eat here\nwe eat there\n"],
  ["look-alike items", "- a\n\nZ.", "- a\n- b c\n\nZ.", "- a\n- c\n\nZ.", "- a\n- b c\n- c\n\nZ."],
  ["versions of an item", "- Old.\n- z", "- One.\n- z", "- Two.\n- z", "- One.\n- Two.\n- z"],
  ["versions of the only item", "- old", "- one", "- two", "- one\n- two"],
  ["look-alike rows", "| a |\n|---|", "| a |\n|---|\n| b c |", "| a |\n|---|\n| c |", "| a |\n|---|\n| b c |\n| c |"],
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
