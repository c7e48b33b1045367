import useSWR from "swr";
import type { ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import { client } from "./client";

export const publicationKey = (item: ItemRef) => `${pathOf(item)}/publication`;

/** A document has none. */
export function usePublication(item: ItemRef) {
  const key = item.collection === "articles" ? publicationKey(item) : null;
  const { data, mutate } = useSWR(key, () => client.articles.publication(item.id));
  return { publication: data, reload: mutate };
}
