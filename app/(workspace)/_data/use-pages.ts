import { useMemo } from "react";
import useSWRInfinite from "swr/infinite";
import type { Change, Page } from "@/lib/client";
import { useRefetch } from "./use-live";

/** A list that grows page by page, and is read again after each change that concerns it. */
export function usePages<Entry>(
  name: string,
  readPage: (cursor: string | undefined) => Promise<Page<Entry>>,
  concerns: (change: Change) => boolean,
) {
  const { data, error, size, setSize, mutate } = useSWRInfinite(
    (_, previous: Page<Entry> | null) => (previous?.next === null ? null : { name, cursor: previous?.next }),
    ({ cursor }) => readPage(cursor),
    { revalidateOnMount: true, revalidateAll: true, dedupingInterval: 0 },
  );

  useRefetch(
    (event) => event.kind === "change" && concerns(event.change),
    () => mutate(),
  );

  return {
    entries: useMemo(() => data?.flatMap(({ items }) => items), [data]),
    error,
    hasMore: !!data?.at(-1)?.next,
    loadMore: () => void (data && size <= data.length && setSize(data.length + 1)),
    refresh: () => mutate(),
  };
}
