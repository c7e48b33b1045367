import type { HistoryEntry, ItemRef } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { reviewInBackground } from "@/lib/editor/browser/review-in-background";
import { firstVersionOf, isInterrupted } from "@/lib/history/entries";
import { type HistorySource, textWithoutSitting } from "@/lib/history/sittings";
import { client } from "../_data/client";

/** What an entry is compared with to show its own change, and what undoing it goes back to. */
export function textBefore({ collection, id }: ItemRef, entry: HistoryEntry, previous: number, signal: AbortSignal) {
  const api = client[collection];
  const source: HistorySource = {
    entriesBelow: (version) =>
      api.versions(id, { grouped: true, cursor: `${version}`, limit: limits.pageSize, signal }),
    text: (version) => api.version(id, version, { signal }),
    merge: async (sides) => (await reviewInBackground(sides)).merge,
  };
  return isInterrupted(entry)
    ? textWithoutSitting(source, firstVersionOf(entry), entry.version)
    : source.text(previous);
}
