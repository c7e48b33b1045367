import { useCallback, useEffect, useRef, useState } from "react";
import useSWR from "swr";
import type { Collection, ItemSummary, Page } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { client } from "../_data/client";
import { listKey } from "../_data/item-cache";
import { isReconnection, useLive } from "../_data/use-live";
import { withFirstPage, withNextPage } from "./item-list";

const refreshMilliseconds = 200;

/** A collection, last changed first. However far it has been scrolled, news costs one page. */
export function useItemList(collection: Collection) {
  const [list, setList] = useState<Page<ItemSummary>>();
  const { data: firstPage, error, mutate } = useSWR(listKey(collection), () => client[collection].list().page());
  useEffect(() => {
    if (firstPage) setList((list) => withFirstPage(list, firstPage));
  }, [firstPage]);

  // One read at a time: SWR drops an answer that a later read overtakes, so a stream of changes would show nothing.
  const refresh = useRef({ running: false, wanted: false });
  async function refreshSoon() {
    const state = refresh.current;
    state.wanted = true;
    if (state.running) return;
    state.running = true;
    while (state.wanted) {
      state.wanted = false;
      await mutate();
      await new Promise((resolve) => setTimeout(resolve, refreshMilliseconds));
    }
    state.running = false;
  }

  // No event tells of an item that is no longer shared: the stream just ends. Later pages are then read anew.
  const [round, setRound] = useState(0);
  async function startOver() {
    const page = await mutate();
    if (page) setList(page);
    setRound((round) => round + 1);
  }

  useLive((event) => {
    const change = event.kind === "change" && event.change.collection === collection ? event.change : undefined;
    if (change?.deleted) setList((list) => list && { ...list, items: list.items.filter(({ id }) => id !== change.id) });
    if (change) void refreshSoon();
    if (isReconnection(event)) void startOver();
  });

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
