import { diffArrays } from "diff";
import { toLineFeeds } from "@/lib/markdown/line-ends";
import { mergedText, mergeItem, type Sides, type Text } from "@/lib/merge";

/** One overlap, where a person finds it in their file. */
export interface OverlapLocation {
  /** Such as "Line 12" or "Title". */
  where: string;
  mine: string;
  theirs: string;
}

export const countLineEnds = (text: string) => text.match(/\r\n?|\n/g)?.length ?? 0;

/** For each line of `from`, the index of the line of `to` that is it, or stands in its place. */
function lineMap(from: string, to: string): number[] | undefined {
  let at = 0;
  return diffArrays(from.split("\n"), to.split("\n"), { maxEditLength: 2000 })?.flatMap(({ added, removed, value }) => {
    const start = at;
    if (!removed) at += value.length;
    return added ? [] : value.map((_, index) => start + (removed ? 0 : index));
  });
}

/** `linesAbove` is how many lines the file has above its body. */
export function locateOverlaps({ base, mine, theirs }: Sides<Text>, linesAbove: number): OverlapLocation[] {
  const plain = ({ title, body }: Text) => ({ title, body: toLineFeeds(body) });
  const { title, body } = mergeItem({ base: plain(base), mine: plain(mine), theirs: plain(theirs) });
  const locations: OverlapLocation[] = title.clean ? [] : [{ where: "Title", mine: mine.title, theirs: theirs.title }];
  const inFile = lineMap(
    mergedText(body, (conflict) => conflict.mine),
    plain(mine).body,
  );
  let line = 0;
  for (const chunk of body.chunks) {
    if (chunk.kind === "conflict") {
      const found = inFile?.[line + countLineEnds(/^\s*(?=\S)/.exec(chunk.mine)?.[0] ?? "")];
      const where = found === undefined ? "Body" : `Line ${linesAbove + found + 1}`;
      locations.push({ where, mine: chunk.mine, theirs: chunk.theirs });
    }
    line += countLineEnds(chunk.kind === "conflict" ? chunk.mine : chunk.text);
  }
  return locations;
}
