import { useRef, useState } from "react";
import useSWR from "swr";
import { afterPaint } from "@/app/_ui/after-paint";
import type { ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { RefetchQueue } from "@/lib/editor/browser/refetch-queue";
import { client } from "../_data/client";
import { useReviewChanges } from "../_data/use-review-changes";

/** Runs `refetch` when one of the item's suggestions is made or decided, and when that may have been missed. */
export function useSuggestionChanges(item: ItemRef, refetch: () => Promise<unknown>) {
  const queue = useRef(new RefetchQueue());
  useReviewChanges((change) => {
    // A read from before the outage may never end.
    if (!change) queue.current = new RefetchQueue();
    if (!change || (pathOf(change) === pathOf(item) && change.action.startsWith("suggest"))) queue.current.add(refetch);
  });
}

async function readOpen({ collection, id }: ItemRef) {
  const open: SuggestionSummary[] = [];
  for await (const entry of client[collection].suggestions(id).list({ state: "open", limit: limits.pageSize })) {
    open.push(entry);
  }
  return open;
}

export const openSuggestionsKey = (item: ItemRef) => `${pathOf(item)}/suggestions open`;

/** Newest first, and kept up to date. */
export function useOpenSuggestions(item: ItemRef) {
  const [painted] = useState(afterPaint);
  const read = () => painted.then(() => readOpen(item));
  const { data, error, mutate } = useSWR(openSuggestionsKey(item), read, { dedupingInterval: 0 });
  useSuggestionChanges(item, () => mutate());
  return { open: data, error, retry: () => mutate() };
}
