import { Time } from "@/app/_ui/time";
import type { Item } from "@/lib/client";
import { allOf } from "@/lib/history/authors";
import { type UnseenVersions, useAuthors } from "../_data/use-authors";

type Props = Partial<UnseenVersions> & { item: Item; clock?: boolean };

/**
 * "Ada saved version 3 just now", or without accounts "Version 3 was saved elsewhere just now". Given the version that
 * was seen last, it also names whoever else has saved since.
 */
export function SavedBy({ collection, item, since, clock }: Props) {
  const { updated_by, updated_at, version } = item;
  return (
    <>
      <strong className="font-medium text-ink">
        {updated_by ? `${updated_by} saved version ${version}` : `Version ${version} was saved elsewhere`}
      </strong>{" "}
      <Time at={updated_at} clock={clock} />
      {collection && since && <EarlierAuthors collection={collection} item={item} since={since} />}
    </>
  );
}

function EarlierAuthors(unseen: UnseenVersions) {
  const others = useAuthors(unseen).filter((name) => name !== unseen.item.updated_by);
  return others.length > 0 && `, after changes by ${allOf(others)}`;
}
