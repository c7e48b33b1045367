import type { Overlap } from "@/lib/contract/items";
import { mergedText, mergeItem, type Sides, type Text } from "@/lib/merge";

/** The merged text, or the overlaps that stand in its way. */
export function merge(sides: Sides<Text>): { text?: Text; overlaps: Overlap[] } {
  const merged = mergeItem(sides);
  if (merged.clean) return { text: { title: mergedText(merged.title), body: mergedText(merged.body) }, overlaps: [] };
  const overlaps = (["title", "body"] as const).flatMap((field) =>
    merged[field].chunks.flatMap((chunk) =>
      chunk.kind === "conflict" ? [{ field, base: chunk.base, mine: chunk.mine, theirs: chunk.theirs }] : [],
    ),
  );
  return { overlaps };
}
