import type { Item } from "@/lib/client";
import { mergePage, overlapsIn, type PageSides, settlePage } from "../text/merge-page";
import type { Pair } from "../types";
import { type Context, choiceFor } from "./context";
import { neverSynced, shownOf, showOverlap } from "./overlaps";

export function mergeWithChoice(context: Context, pair: Pair, sides: PageSides) {
  const [merged, keep] = [mergePage(sides), choiceFor(context, pair.path)];
  if (merged !== undefined || !keep) return { merged };
  const seen = shownOf(context, pair.path, pair.ref);
  const isOutdated = sides.base !== undefined && Number(seen?.version) < Number(pair.version);
  const shown = (isOutdated ? sides.base : seen?.text) ?? sides.theirs;
  const settled = settlePage({ ...sides, theirs: shown }, keep);
  return { merged: mergePage({ base: shown, mine: settled, theirs: sides.theirs }), keep };
}

export function reportOverlap(context: Context, { ref, path }: Pair, item: Item, sides: PageSides) {
  const reason = sides.base === undefined ? neverSynced : "Its edits overlap with those in Keepboth.";
  const shown = { ref, version: String(item.version), text: sides.theirs };
  const bytes = () => Buffer.from(sides.theirs);
  return showOverlap(context, { path, reason, shown, overlaps: overlapsIn(sides), bytes });
}
