import useSWRImmutable from "swr/immutable";
import type { Item } from "@/lib/client";
import { type Collection, pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { anyOf, authorsBetween } from "@/lib/history/authors";
import { client } from "./client";

/** The versions that someone has not seen: those after `since`, up to `item`. */
export interface UnseenVersions {
  collection: Collection;
  item: Item;
  since: number;
}

/** Who wrote them. Empty without accounts, and until the history has told: the last to save may not be the only one. */
export function useAuthors({ collection, item: { id, version, updated_by }, since }: UnseenVersions): string[] {
  const isOne = version - since <= 1;
  const { data = [] } = useSWRImmutable(
    !isOne && updated_by ? [pathOf({ collection, id }), "authors", since, version] : null,
    () => authorsBetween(client[collection].versions(id, { limit: limits.pageSize }), since, version),
  );
  return isOne && updated_by ? [updated_by] : data;
}

/** What to call the other side of a merge: beside a change that is combined, and over its half of an overlap. */
export function useTheirNames(unseen: UnseenVersions) {
  const authors = useAuthors(unseen);
  const { version } = unseen.item;
  const versions = version - unseen.since > 1 ? `up to version ${version}` : `in version ${version}`;
  if (authors.length === 0) return { name: `Version ${version}`, edit: `Their edit, ${versions}` };
  return { name: anyOf(authors), edit: authors.length === 1 ? `${authors[0]}’s edit` : `Edit by ${anyOf(authors)}` };
}
