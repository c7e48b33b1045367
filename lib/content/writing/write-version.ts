import type { Tx } from "@/db/dialect";
import { type ItemRow, updateItemFrom } from "@/db/queries/items";
import type { ItemState } from "@/db/schema";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { Changes, Provenance } from "@/lib/contract/items";
import type { Saved, Stale } from "../outcome";
import { type Relocation, relocateItem } from "../paths/place-item";
import { recordWrite } from "./record";

const stateAfter = {
  edited: "live",
  merged: "live",
  restored: "live",
  trashed: "trashed",
  erased: "erased",
} satisfies Record<string, ItemState>;

export interface NewVersion extends Changes, Relocation {
  action: keyof typeof stateAfter;
  provenance?: Provenance;
}

export const nextVersion = (caller: Caller, current: ItemRow, edit: NewVersion): ItemRow => ({
  ...current,
  state: stateAfter[edit.action],
  title: edit.title ?? current.title,
  body: edit.body ?? current.body,
  version: current.version + 1,
  updated_at: new Date().toISOString(),
  updated_by: caller.name,
});

/** Makes the next version, through the guard. Only `changeItem` and a live item's checkpoint call it. */
export async function writeVersion(
  tx: Tx,
  caller: Caller,
  ref: ItemRef,
  current: ItemRow,
  baseVersion: number,
  edit: NewVersion,
): Promise<Saved | Stale> {
  const item = nextVersion(caller, current, edit);
  const seq = await updateItemFrom(tx, baseVersion, item);
  if (seq === undefined) return { kind: "stale", current };
  const placement = await relocateItem(tx, caller, { before: current, item, seq }, edit);
  item.path = placement?.path ?? item.path;
  await recordWrite(tx, caller, ref, { ...edit, seq, placement }, item, current);
  return { kind: "saved", ref, item };
}
