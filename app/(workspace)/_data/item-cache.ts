import { mutate } from "swr";
import type { Item, ItemRef } from "@/lib/client";
import { type Collection, pathOf } from "@/lib/contract/collections";

export const itemKey = (item: ItemRef) => pathOf(item);
export const listKey = (collection: Collection) => `/${collection}`;

/** Notes an answer to this tab's own write, so that neither the sidebar nor a return visit waits for the feed. */
export function rememberWrite(collection: Collection, item: Item) {
  void mutate(itemKey({ collection, id: item.id }), item, { revalidate: false });
  void mutate(listKey(collection));
}
