import { expect, test } from "vitest";
import { explain, mergeText } from ".";

test("a deletion is credited only to the side that deleted", () => {
  const { chunks } = mergeText({ base: "A.\n\nB b.\n", mine: "A.\n", theirs: "A.\n\nB c.\n" });
  const conflict = structuredClone(chunks.find((chunk) => chunk.kind === "conflict"));
  expect(explain(conflict)).toMatchObject({ mine: "deleted this", theirs: "" });
});
