import type { Tx } from "@/db/dialect";
import { scopeOf, teamScope } from "@/db/paths/scope";
import { endTenure, insertTenure, isNamed, listAttached, tenureOf } from "@/db/paths/tenures";
import { insertFileChange } from "@/db/queries/file-changes";
import type { ItemHead } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import { changeItem } from "../writing/change-item";
import { freePath } from "./claims";

/**
 * Takes an item's path, and those of its files, to the scope that the change `seq` gave it. What joins the team takes
 * a free name on a clash. What turns private keeps its path, since its readers must not learn what its owner has.
 */
export async function followVisibility(tx: Tx, caller: Caller, ref: ItemRef, item: ItemHead, seq: number) {
  const scope = scopeOf(item);
  const isUnique = scope === teamScope;
  const settle = async (path: string) => (isUnique ? freePath(tx, { userId: caller.userId, scope }, path) : { path });

  if (item.state === "live") {
    const holder = { item_key: item.key };
    await endTenure(tx, holder, seq);
    if ((await settle(item.path)).path === item.path) {
      const placement = { path: item.path, scope, isUnique, isNamed: await isNamed(tx, item.key) };
      await insertTenure(tx, tenureOf(holder, placement, seq, item.version));
    } else await changeItem(tx, caller, ref, { action: "edited", base: "any", displaced: true });
  }
  for (const { file_key, path } of await listAttached(tx, item.key)) {
    await endTenure(tx, { file_key }, seq);
    const free = await settle(path);
    const since = free.path === path ? seq : await insertFileChange(tx, file_key, "moved", caller);
    await insertTenure(tx, tenureOf({ file_key }, { ...free, scope, isUnique, isNamed: true }, since));
  }
}
