import { expect } from "vitest";
import { keepBoth, mergedText, mergeText } from "..";

export const conflictsOf = (merge) =>
  merge.chunks.filter((chunk) => chunk.kind === "conflict").map(({ base, mine, theirs }) => ({ base, mine, theirs }));

export const merged = (base, mine, theirs) => mergedText(mergeText({ base, mine, theirs }));

/** Whichever side made which edit, the merge is clean and gives `expected`. */
export function expectMerged(base, one, other, expected) {
  for (const [mine, theirs] of [
    [one, other],
    [other, one],
  ]) {
    const merge = mergeText({ base, mine, theirs });
    expect(conflictsOf(merge)).toEqual([]);
    expect(mergedText(merge)).toBe(expected);
  }
}

/** Expects a question either way round, and gives the document that each answer leads to. */
export function choices(base, mine, theirs) {
  const merge = mergeText({ base, mine, theirs });
  expect(merge.clean).toBe(false);
  expect(mergeText({ base, mine: theirs, theirs: mine }).clean).toBe(false);
  return {
    conflicts: conflictsOf(merge),
    mine: mergedText(merge, (conflict) => conflict.mine),
    theirs: mergedText(merge, (conflict) => conflict.theirs),
    both: mergedText(merge, (conflict) => keepBoth(conflict, "body")),
  };
}

/** Expects a question whose answers give back each side's text exactly. */
export function expectAsked(base, mine, theirs) {
  const outcome = choices(base, mine, theirs);
  expect(outcome).toMatchObject({ mine, theirs });
  return outcome;
}

export function wrap(text, width, margin = "") {
  return text.replace(new RegExp(`(.{${width},}?) `, "g"), `$1\n${margin}`);
}

export const spell = (parts, without) => parts.map((part) => (part.kind === without ? "" : part.text)).join("");
