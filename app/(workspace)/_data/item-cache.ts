import { mutate } from "swr";
import type { Item, ItemRef } from "@/lib/client";
import { type Collection, pathOf } from "@/lib/contract/collections";

export const itemKey = (item: ItemRef) => pathOf(item);
export const homeKey = "home";

type Listener = (atOnce: boolean) => void;
const listeners = new Set<Listener>();

export const onOwnWrite = (listener: Listener) => void listeners.add(listener);

/** Tells the tree that this tab has changed something, so that it does not wait for the feed. */
export function noteOwnWrite({ atOnce = true } = {}) {
  for (const listener of listeners) listener(atOnce);
}

/** Notes an answer to this tab's own write, so that neither the sidebar nor a return visit waits for the feed. */
export function rememberWrite(collection: Collection, item: Item) {
  void mutate(itemKey({ collection, id: item.id }), item, { revalidate: false });
  // An open editor also passes on the saves of others, however fast they come.
  noteOwnWrite({ atOnce: false });
}
