import type { Sides, Text } from "@/lib/merge";

/**
 * Undoing a change is a merge that starts at the changed version. One side, `mine`, goes back to the version before
 * it. The other, `theirs`, went on to what is current.
 */
export const undoSides = (change: { before: Text; after: Text }, current: Text): Sides<Text> => ({
  base: change.after,
  mine: change.before,
  theirs: current,
});
