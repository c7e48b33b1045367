import type { HistoryEntry } from "@/lib/client";
import { type ItemMerge, mergedText, type Sides, type Text } from "@/lib/merge";

export interface HistorySource {
  /** Entries below a version, newest first, with sittings grouped. */
  entriesBelow(version: number): AsyncIterable<HistoryEntry>;
  text(version: number): Promise<Text>;
  merge(sides: Sides<Text>): Promise<ItemMerge>;
}

/** The runs of other writes within a sitting, earliest first, each as the versions that it led from and to. */
async function writesWithin(source: HistorySource, first: number, last: number) {
  const runs: { from: number; to: number }[] = [];
  for await (const { version, action } of source.entriesBelow(last)) {
    if (version < first) break;
    // It has the text of the version before it, whose number is not the one before.
    if (action === "recovered") continue;
    const later = runs.at(-1);
    if (later?.from === version) later.from--;
    else runs.push({ from: version - 1, to: version });
  }
  return runs.reverse();
}

/**
 * The text as it would be had nobody typed in the sitting that ends at `last`: that from before it, with the other
 * writes that came in between. Where one of those builds on the typing, it is kept as it was written.
 */
export async function textWithoutSitting(source: HistorySource, first: number, last: number): Promise<Text> {
  let [text, runs] = await Promise.all([source.text(first - 1), writesWithin(source, first, last)]);
  for (const { from, to } of runs) {
    const [base, theirs] = await Promise.all([source.text(from), source.text(to)]);
    const merge = await source.merge({ base, mine: text, theirs });
    const resolve = (field: keyof Text) => mergedText(merge[field], (overlap) => overlap.theirs);
    text = { title: resolve("title"), body: resolve("body") };
  }
  return text;
}
