import type { Db } from "@/db/dialect";
import type { ItemRow } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import { readableItem, readItem } from "@/lib/content/permitted";
import { getVersion } from "@/lib/content/reading/items";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { WithBrokenLinks, WrittenLink } from "@/lib/contract/links";
import { linkKey } from "@/lib/markdown/destinations";
import { pacer } from "@/lib/workers/pace";
import type { Workers } from "@/lib/workers/workers";
import { mayHaveLinks } from "./find-links";
import { resolveFrom } from "./resolve-in-steps";
import { isPublicPage } from "./spelling";
import { currentLinks, earlierLinks } from "./written";

export type Source = Pick<ItemRow, "key" | "id" | "version" | "body" | "visibility" | "owner_id"> & {
  collection: Collection;
};

export async function getLinks(db: Db, workers: Workers, caller: Caller, ref: ItemRef, wanted?: number) {
  const item = { ...(await readableItem(db, caller, ref)), ...ref };
  const { userId } = caller;
  const version = wanted ?? item.version;
  if (version === item.version) {
    return { version, items: await resolveFrom(db, { userId }, item, await currentLinks(db, workers, item)) };
  }
  const { seq, links } = await earlierLinks(db, workers, item, await getVersion(db, caller, ref, version));
  return { version, items: await resolveFrom(db, { userId, asOf: seq }, item, links) };
}

/** Where links would lead if the item were saved with them now. */
export async function resolveUnsaved(db: Db, workers: Workers, caller: Caller, ref: ItemRef, links: WrittenLink[]) {
  const item = { ...(await readableItem(db, caller, ref)), ...ref };
  const dates = new Map((await currentLinks(db, workers, item)).map((link) => [linkKey(link), link.since]));
  const dated = links.map((link) => ({ ...link, since: dates.get(linkKey(link)) ?? Number.MAX_SAFE_INTEGER }));
  return { version: item.version, items: await resolveFrom(db, { userId: caller.userId }, item, dated) };
}

export async function findBrokenLinks(db: Db, workers: Workers, caller: Caller, refs: ItemRef[]) {
  const items: WithBrokenLinks[] = [];
  const pace = pacer();
  for (const { collection, id } of refs) {
    await pace();
    const item = await readItem(db, caller, { collection, id });
    if (item?.state !== "live") continue;
    const dated = await currentLinks(db, workers, { ...item, collection });
    const resolved = await resolveFrom(db, { userId: caller.userId }, item, dated);
    const links = dated
      .filter((link, nth) => !resolved[nth]?.to && !isPublicPage(link))
      .map(({ since, ...link }) => link);
    if (links.length > 0) items.push({ collection, id, links });
  }
  return items;
}

/** The body with the links that a move has outdated written anew, so that they work outside Keepboth. */
export async function withCurrentLinks(db: Db, workers: Workers, caller: Caller, item: Source) {
  if (!mayHaveLinks(item.body)) return { body: item.body, respelled: [] };
  const resolved = await resolveFrom(db, { userId: caller.userId }, item, await currentLinks(db, workers, item));
  const respelled = resolved.filter(({ update }) => update !== null);
  return { body: respelled.length > 0 ? await workers.respell(item.body, respelled) : item.body, respelled };
}
