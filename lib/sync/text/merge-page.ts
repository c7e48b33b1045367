import { mergedText, mergeText, type Sides } from "@/lib/merge";
import { locateOverlaps, type OverlapLocation } from "@/lib/transfer/locate-overlaps";
import type { Side } from "../types";

/** There is no base for two texts that were never synced. */
export type PageSides = Omit<Sides, "base"> & { base?: string };

/** The merged text, or undefined if the edits overlap. */
export function mergePage({ base, mine, theirs }: PageSides): string | undefined {
  if (mine === theirs || theirs === base) return mine;
  if (mine === base) return theirs;
  const merge = base === undefined ? undefined : mergeText({ base, mine, theirs });
  return merge?.clean ? mergedText(merge) : undefined;
}

/** Takes one side where they overlap, and both sides' other edits. */
export function settlePage({ base, ...sides }: PageSides, keep: Side): string {
  return base === undefined ? sides[keep] : mergedText(mergeText({ base, ...sides }), (overlap) => overlap[keep]);
}

export const mergeOrKeep = (sides: PageSides, keep: Side) => mergePage(sides) ?? settlePage(sides, keep);

export function overlapsIn({ base, mine, theirs }: PageSides): OverlapLocation[] {
  const untitled = (body: string) => ({ title: "", body });
  if (base !== undefined) {
    return locateOverlaps({ base: untitled(base), mine: untitled(mine), theirs: untitled(theirs) }, 0);
  }
  const [here, there] = [mine.split("\n"), theirs.split("\n")];
  const differing = here.findIndex((line, index) => line !== there[index]);
  const first = differing < 0 ? here.length : differing;
  return [
    { where: `From line ${first + 1}`, mine: here.slice(first).join("\n"), theirs: there.slice(first).join("\n") },
  ];
}
