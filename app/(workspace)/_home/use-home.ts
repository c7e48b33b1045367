import { useEffect } from "react";
import useSWR, { mutate as revalidate } from "swr";
import type { ItemRef, ItemSummary } from "@/lib/client";
import { collections } from "@/lib/contract/collections";
import { client } from "../_data/client";
import { homeKey } from "../_data/item-cache";
import { useRefetch } from "../_data/use-live";

export type ListedItem = ItemRef & ItemSummary;

const recentCount = 10;

async function readRecent(): Promise<ListedItem[]> {
  const lists = collections.map(async (collection) => {
    const { items } = await client[collection].list({ limit: recentCount }).page();
    return items.map((item) => ({ ...item, collection }));
  });
  const all = (await Promise.all(lists)).flat();
  return all.sort((a, b) => b.updated_at.localeCompare(a.updated_at)).slice(0, recentCount);
}

async function readHome() {
  const [recent, pinned] = await Promise.all([readRecent(), client.pins()]);
  return { recent, pinned };
}

export function useHome() {
  const { data, error, mutate } = useSWR(homeKey, readHome, { dedupingInterval: 0 });
  useRefetch(
    (event) => event.kind === "change",
    () => mutate(),
  );
  // Kept for the next visit, it could show for a moment an item that has since been made private.
  useEffect(() => () => void revalidate(homeKey, undefined, { revalidate: false }), []);
  return { home: data, error, retry: () => mutate() };
}
