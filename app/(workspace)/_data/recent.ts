import type { ItemRef, ItemSummary } from "@/lib/client";
import { collections } from "@/lib/contract/collections";
import { client } from "./client";

export type ListedItem = ItemRef & ItemSummary;

/** The items of both collections that changed last. */
export async function readRecent(limit: number, signal?: AbortSignal): Promise<ListedItem[]> {
  const lists = collections.map(async (collection) => {
    const { items } = await client[collection].list({ limit, signal }).page();
    return items.map((item) => ({ ...item, collection }));
  });
  const all = (await Promise.all(lists)).flat();
  return all.sort((a, b) => b.updated_at.localeCompare(a.updated_at)).slice(0, limit);
}
