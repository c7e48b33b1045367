import { createPatch, OMIT_HEADERS } from "diff";

/** The search grows with the square of this. */
const mostChangedLines = 5000;

export const unifiedDiff = ({ before, after }: { before: string; after: string }) =>
  createPatch("", before, after, undefined, undefined, {
    context: 2,
    maxEditLength: mostChangedLines,
    headerOptions: OMIT_HEADERS,
  }) ?? `Over ${mostChangedLines} lines differ, so this is no diff, but all of the new text:\n${after}`;
