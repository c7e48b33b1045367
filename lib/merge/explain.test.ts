import { expect, test } from "vitest";
import { explain, mergeText } from ".";

test.each([
  ["deleted", "A.\n\nB b.\n", "A.\n", "A.\n\nB c.\n", "deleted this", "changed this"],
  ["replaced", "A.\n\nB b.\n", "A.\n\nNew.\n", "A.\n\nB c.\n", "replaced this", "changed this"],
  ["moved-and-deleted", "A.\n\nB.\n\nC.\n", "B.\n\nC.\n\nA.\n", "B.\n\nC.\n", "moved this here", "deleted this"],
  ["moved-twice", "- a\n- b\n- c\n- d\n", "- b\n- c\n- a\n- d\n", "- b\n- c\n- d\n- a\n", "", ""],
  ["added-twice", "- a\n- b\n", "- c\n- a\n- b\n", "- a\n- b\n- c\n", "", ""],
  ["added-alike", "- a\n", "- a\n- Book the hall\n", "- a\n- Book a hall\n", "", ""],
  ["copies", "- a\n- b\n- a\n", "- b\n- a\n", "- a\n- b\n", "removed one copy", "removed one copy"],
  [
    "regrouped",
    "## A\n\nB.\n\nC.\n",
    "## A\n\nB.\n\n## N\n\nC.\n",
    "## A\n\nB.\n\nC.\n\nD.\n",
    "moved the text around this",
    "added to this",
  ],
  [
    "columns",
    "| a |\n|-|\n| 1 |\n",
    "| a | b |\n|-|-|\n| 1 | 2 |\n",
    "| a |\n|-|\n| 1 |\n| 3 |\n",
    "changed the columns",
    "",
  ],
])("a question says that it is about %s, and who did what", (reason, base, one, other, first, second) => {
  const asked = (mine, theirs) =>
    structuredClone(mergeText({ base, mine, theirs }).chunks.filter((chunk) => chunk.reason));
  expect(asked(one, other)).toMatchObject([{ reason }]);
  expect(explain(asked(one, other)[0])).toMatchObject({ mine: first, theirs: second });
  expect(explain(asked(other, one)[0])).toMatchObject({ mine: second, theirs: first });
});

test.each([
  ["deleted", "mine", "deleted part of this", "changed this"],
  ["deleted", "theirs", "changed this", "deleted part of this"],
  ["moved-and-deleted", "mine", "moved this here", "deleted part of this"],
  ["moved-and-deleted", "theirs", "deleted part of this", "moved this here"],
  ["replaced", "mine", "replaced this", "changed this"],
])("a side that still has text deleted only part of it: %s by %s", (reason, by, mine, theirs) => {
  const conflict = { kind: "conflict", reason, by, base: "A. B.", mine: "A.", theirs: "B." };
  expect(explain(conflict)).toMatchObject({ mine, theirs });
});
