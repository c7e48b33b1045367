import { splitFrontMatter } from "@/lib/transfer/front-matter";
import { countLineEnds } from "@/lib/transfer/locate-overlaps";
import { readStamp } from "@/lib/transfer/stamp";
import { Unreadable } from "@/lib/transfer/unreadable";

const markersIn = (text: string) => [...text.matchAll(/^(?:<{7}|>{7}) .*/gm)];

/** Refuses what git and other tools leave in a file that they could not merge, unless Keepboth has it as often. */
export function refuseConflictMarkers(text: string, ...stored: (string | undefined)[]) {
  const spare = stored.map((one = "") => {
    const counts = new Map<string, number>();
    for (const [line] of markersIn(one)) counts.set(line, (counts.get(line) ?? 0) + 1);
    return counts;
  });
  const hasMiddle = /^={7}$/m.test(text);
  for (const { 0: line, index } of markersIn(text)) {
    const isKnown = spare.some((counts) => (counts.get(line) ?? 0) > 0);
    for (const counts of spare) counts.set(line, (counts.get(line) ?? 0) - 1);
    if (isKnown || (line[0] === ">" && !hasMiddle)) continue;
    const number = countLineEnds(text.slice(0, index)) + 1;
    throw new Unreadable(
      `Line ${number} is a conflict marker, so the file was not sent. Finish that merge, or indent a marker that is meant.`,
    );
  }
}

/** The text of a file that is no page, if it may hold conflict markers. Like git, it takes one with a NUL as binary. */
export const markedText = (bytes: Buffer) =>
  (bytes.includes("<<<<<<< ") || bytes.includes(">>>>>>> ")) && !bytes.includes(0) ? bytes.toString() : "";

function saysPrivate(text: string) {
  const block = splitFrontMatter(text);
  return block && readStamp(block).get("visibility")?.toLowerCase() === "private";
}

/** Sync changes no sharing, so the team would read what its writer has just marked as private. */
export function refuseNewlyPrivate(text: string, teamText: string) {
  if (!saysPrivate(text) || saysPrivate(teamText)) return;
  throw new Unreadable(
    "It says `visibility: private`, but the team can read its page, so it was not sent. Make the page private in Keepboth, or remove that line.",
  );
}
