import useSWRImmutable from "swr/immutable";
import type { Item, ItemRef } from "@/lib/client";
import { type Collection, pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { anyOf, authorsBetween, writersOf } from "@/lib/history/authors";
import { client } from "./client";

/** The versions that someone has not seen: those after `since`, up to `item`. */
export interface UnseenVersions {
  collection: Collection;
  item: Item;
  since: number;
}

/** Who wrote the versions above `after` and up to `upTo`. */
export function fetchAuthors({ collection, id }: ItemRef, after: number, upTo: number) {
  const page = { cursor: `${upTo + 1}`, limit: Math.min(upTo - after, limits.pageSize) };
  return authorsBetween(client[collection].versions(id, page), after, upTo);
}

/** Who wrote them. Empty without accounts, and until the history has told: the last to save may not be the only one. */
export function useAuthors({ collection, item: { id, version, updated_by }, since }: UnseenVersions): string[] {
  const after = Math.min(since, version - 1);
  const { data = [] } = useSWRImmutable(updated_by && [pathOf({ collection, id }), "authors", after, version], () =>
    fetchAuthors({ collection, id }, after, version),
  );
  return data.length === 0 && updated_by && after === version - 1 ? [updated_by] : data;
}

/** Who made an item's last change, which for live typing is its whole sitting, and its entry in the history. */
export function useLastChange(collection: Collection, { id, version, updated_by }: Item) {
  const { data } = useSWRImmutable(
    (updated_by || version > 1) && [pathOf({ collection, id }), "last entry", version],
    async () => (await client[collection].versions(id, { grouped: true, limit: 1 }).page()).items[0],
    { keepPreviousData: true },
  );
  // The names of a sitting that goes on stay while they are read again.
  const isKnown = data && (data.version === version || (!!updated_by && data.typists.includes(updated_by)));
  const writers = isKnown ? writersOf(data) : updated_by ? [updated_by] : [];
  return { writers, entry: data?.version === version ? data : undefined };
}

/** What to call the other side of a merge: beside a change that is combined, and over its half of an overlap. */
export function useTheirNames(unseen: UnseenVersions) {
  const authors = useAuthors(unseen);
  const { version } = unseen.item;
  const versions = version - unseen.since > 1 ? `up to version ${version}` : `in version ${version}`;
  if (authors.length === 0) return { name: `Version ${version}`, edit: `Their edit, ${versions}` };
  const isPerson = authors.length === 1 && authors[0] === unseen.item.updated_by;
  return { name: anyOf(authors), edit: isPerson ? `${authors[0]}’s edit` : `Edit by ${anyOf(authors)}` };
}
