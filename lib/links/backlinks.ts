import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Db } from "@/db/dialect";
import { listLinksNaming } from "@/db/links/records";
import { listTenuresOf } from "@/db/links/targets";
import type { ItemHead } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import { outsideTrash, permittedHead } from "@/lib/content/permitted";
import type { ItemRef } from "@/lib/contract/collections";
import type { PageQuery } from "@/lib/contract/fields";
import type { Backlink } from "@/lib/contract/links";
import { toPage } from "@/lib/contract/page";
import { isIndex } from "@/lib/paths";
import type { Linking } from "./resolve";
import { resolveInSteps } from "./resolve-in-steps";
import { roughName } from "./spelling";

const sourcesInStep = 200;

/** What a link to it may end in: a name that it has had, its id or, for a folder's index, that folder or a dot. */
async function namesOf(db: Db, item: ItemHead) {
  const paths = (await listTenuresOf(db, [item.key])).flatMap(({ path_key, folder_key }) =>
    isIndex(path_key) ? [path_key, folder_key, "."] : [path_key],
  );
  return [...new Set([...paths, String(item.id)].map(roughName))].slice(-1000);
}

/** The other items that link to one, of those that the caller may read, in the order in which they were made. */
export async function getBacklinks(db: Db, caller: Caller, ref: ItemRef, { cursor = 0, limit }: PageQuery) {
  const item = outsideTrash(ref, await permittedHead(db, caller, ref, "read"));
  const names = await namesOf(db, item);
  const found: (Linking & Backlink)[] = [];
  for (let after = cursor; found.length <= limit; await yieldToOthers()) {
    const pages = new Map<number, Linking & Backlink>();
    for (const row of await listLinksNaming(db, caller.userId, names, after, sourcesInStep)) {
      const { syntax, target, since_seq, ...source } = row;
      const page = pages.get(source.key) ?? { ...source, source, links: [] };
      page.links.push({ syntax, target, since: since_seq });
      pages.set(source.key, page);
      after = source.key;
    }
    const others = [...pages.values()].filter(({ source }) => source.key !== item.key);
    const resolved = await resolveInSteps(db, { userId: caller.userId }, others);
    const leadsHere = (nth: number) =>
      resolved[nth]?.some(({ to }) => to?.kind === "item" && to.collection === ref.collection && to.id === ref.id);
    found.push(...others.filter((_, nth) => leadsHere(nth)));
    if (pages.size < sourcesInStep) break;
  }
  return toPage(
    found,
    limit,
    ({ source }) => source.key,
    ({ collection, id, title, path }) => ({ collection, id, title, path }),
  );
}
