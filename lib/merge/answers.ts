import { lineEndOf, splitTail } from "./line-ends";
import type { Conflict, Sides, TextMerge } from "./types";

/** Mine and then theirs, with what both have in it once. */
export function keepBoth(conflict: Sides | Conflict, field: "title" | "body"): string {
  const { base, mine, theirs } = conflict;
  if ("both" in conflict && conflict.both !== undefined) return conflict.both;
  if (!mine.trim()) return theirs.trim() ? theirs : theirs || mine;
  if (!theirs.trim() || mine === theirs) return mine;
  if (field === "title") return `${mine.trimEnd()} ${theirs.trimStart()}`;
  // The structure is not known, and a blank line parts anything.
  return splitTail(mine, " \t\r\n")[0] + lineEndOf(mine, theirs, base).repeat(2) + theirs;
}

/** `resolve` is given each conflict and its index among the conflicts. */
export function mergedText(merge: TextMerge, resolve?: (conflict: Conflict, index: number) => string): string {
  let index = 0;
  return merge.chunks
    .map((chunk) => {
      if (chunk.kind === "clean") return chunk.text;
      if (!resolve) throw new Error("The merge has a conflict, and nothing to resolve it with.");
      return resolve(chunk, index++);
    })
    .join("");
}
