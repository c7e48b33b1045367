import { useCallback, useEffect, useState } from "react";
import useSWR from "swr";
import type { Collection, ItemSummary, Page } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import { client } from "../_data/client";
import { listKey } from "../_data/item-cache";
import { useLive, useRefetch } from "../_data/use-live";
import { withFirstPage, withNextPage } from "./item-list";

/** A collection, last changed first. However far it has been scrolled, news costs one page. */
export function useItemList(collection: Collection) {
  const [list, setList] = useState<Page<ItemSummary>>();
  const { data: firstPage, error, mutate } = useSWR(listKey(collection), () => client[collection].list().page());
  useEffect(() => {
    if (firstPage) setList((list) => withFirstPage(list, firstPage));
  }, [firstPage]);

  // A later page that was read in an earlier round may hold an item that has gone since.
  const [round, setRound] = useState(0);
  const changeIn = (event: LiveEvent) =>
    event.kind === "change" && event.change.collection === collection ? event.change : undefined;
  useLive((event) => {
    const change = changeIn(event);
    if (!change?.deleted) return;
    setList((list) => list && { ...list, items: list.items.filter(({ id }) => id !== change.id) });
    setRound((round) => round + 1);
  });
  useRefetch(
    (event) => changeIn(event) !== undefined,
    async (missed) => {
      const page = await mutate();
      if (!missed) return;
      if (page) setList(page);
      setRound((round) => round + 1);
    },
  );

  const [cursor, setCursor] = useState<string>();
  const { data: nextPage } = useSWR(
    cursor && cursor === list?.next ? [listKey(collection), cursor, round] : null,
    () => client[collection].list({ cursor, limit: limits.pageSize }).page(),
    { revalidateOnFocus: false },
  );
  useEffect(() => {
    if (nextPage) setList((list) => (list && list.next === cursor ? withNextPage(list, nextPage) : list));
  }, [nextPage, cursor]);
  const next = list?.next ?? undefined;
  const loadMore = useCallback(() => setCursor(next), [next]);

  return { items: list?.items, error, loadMore };
}
