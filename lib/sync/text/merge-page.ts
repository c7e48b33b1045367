import { mergedText, mergeText, type Sides } from "@/lib/merge";
import { countLineEnds, locateOverlaps, type OverlapLocation } from "@/lib/transfer/locate-overlaps";
import { Unreadable } from "@/lib/transfer/unreadable";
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

const markersIn = (text: string) => [...text.matchAll(/^(?:<{7}|>{7}) .*/gm)];

/** Refuses what git and other tools leave in a file that they could not merge, unless the page has it already. */
export function refuseConflictMarkers(text: string, ...stored: (string | undefined)[]) {
  const known = new Set(markersIn(stored.join("\n")).map(([line]) => line));
  const marker = markersIn(text).find(([line]) => !known.has(line) && (line[0] === "<" || /^={7}$/m.test(text)));
  if (!marker) return;
  const line = countLineEnds(text.slice(0, marker.index)) + 1;
  throw new Unreadable(
    `Line ${line} is a conflict marker, so the file was not sent. Finish that merge, or indent a marker that is meant.`,
  );
}
