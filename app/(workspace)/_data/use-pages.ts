import { useMemo } from "react";
import useSWRInfinite from "swr/infinite";
import type { Page } from "@/lib/client";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import { useRefetch } from "./use-live";

/** A list that grows page by page, and is read again after each event that concerns it. */
export function usePages<Entry>(
  name: string,
  readPage: (cursor: string | undefined) => Promise<Page<Entry>>,
  concerns: (event: LiveEvent) => boolean,
) {
  const { data, error, size, setSize, mutate } = useSWRInfinite(
    (_, previous: Page<Entry> | null) => (previous?.next === null ? null : { name, cursor: previous?.next }),
    ({ cursor }) => readPage(cursor),
    { revalidateOnMount: true, revalidateAll: true, dedupingInterval: 0 },
  );

  useRefetch(concerns, () => mutate());

  return {
    entries: useMemo(() => data?.flatMap(({ items }) => items), [data]),
    error,
    hasMore: !!data?.at(-1)?.next,
    loadMore: () => void (data && size <= data.length && setSize(data.length + 1)),
    refresh: () => mutate(),
  };
}
