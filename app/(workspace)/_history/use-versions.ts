import type { ItemRef } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import { client } from "../_data/client";
import { usePages } from "../_data/use-pages";

/** An item's history with each sitting as one entry, or the versions of one sitting. */
export function useVersions(item: ItemRef, sitting?: number) {
  const path = pathOf(item);
  return usePages(
    `${path}/versions ${sitting ?? "grouped"}`,
    (cursor) => client[item.collection].versions(item.id, { cursor, sitting, grouped: !sitting }).page(),
    (event) => event.kind === "change" && pathOf(event.change) === path,
  );
}
