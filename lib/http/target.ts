import type { Db } from "@/db/dialect";
import type { ItemHead, ItemRow } from "@/db/queries/items";
import { canEdit } from "@/lib/access/policy";
import type { Base } from "@/lib/content/change-item";
import { readHead, readItem } from "@/lib/content/read";
import { collectionOf, type Exchange, refOf } from "./exchange";
import { forbidden, itemInTrash, missingItem, staleRefusal } from "./outcomes";
import { checkWrite, type Guard } from "./preconditions";
import { presentItem } from "./presenters";

const orMissing =
  <Row>(read: (...args: Parameters<typeof readHead>) => Promise<Row | undefined>) =>
  async (exchange: Exchange, ref = refOf(exchange), db: Db = exchange.runtime.database): Promise<Row> => {
    const row = await read(db, exchange.caller, ref);
    if (!row) throw missingItem(ref.collection);
    return row;
  };

/** The item in the path, in the trash or not, or a 404. */
export const targetItem = orMissing(readItem);
export const targetHead = orMissing(readHead);

export function outsideTrash<Row extends ItemHead>(exchange: Exchange, row: Row): Row {
  if (row.state !== "live") throw itemInTrash(collectionOf(exchange));
  return row;
}

export const guardOfItem = (current: ItemRow): Guard => ({
  kind: "v",
  version: current.version,
  current: presentItem(current),
  refuse: (cause) => staleRefusal({ kind: "stale", current }, "precondition-failed", cause),
});

/** The checks before a write to the item in the path, in order: existence, permission, If-Match. */
export async function guardedTarget(
  exchange: Exchange,
  presence?: "required" | "optional",
): Promise<{ current: ItemRow; base: Base }> {
  const current = await targetItem(exchange);
  if (!canEdit(exchange.caller, current)) throw forbidden(exchange.caller);
  return { current, base: checkWrite(exchange, guardOfItem(current), presence) };
}
