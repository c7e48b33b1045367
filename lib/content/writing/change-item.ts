import type { Tx } from "@/db/dialect";
import { type ItemRow, updateItemFrom } from "@/db/queries/items";
import type { ItemState } from "@/db/schema";
import type { Caller } from "@/lib/access/caller";
import { canEdit, canErase } from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";
import type { Changes, Provenance } from "@/lib/contract/items";
import type { WriteOutcome } from "../outcome";
import { type Relocation, relocateItem } from "../paths/place-item";
import { readItem } from "../permitted";
import { admits, type BaseVersions } from "./precondition";
import { recordWrite } from "./record";

const stateAfter = {
  edited: "live",
  merged: "live",
  restored: "live",
  trashed: "trashed",
  erased: "erased",
} satisfies Record<string, ItemState>;

export interface Edit extends Changes, Relocation {
  action: keyof typeof stateAfter;
  base: BaseVersions;
  provenance?: Provenance;
}

/** The one function that changes an item. A field left out keeps its value. A path that is taken is thrown. */
export async function changeItem(tx: Tx, caller: Caller, ref: ItemRef, edit: Edit): Promise<WriteOutcome> {
  const { action, base } = edit;
  const current = await readItem(tx, caller, ref);
  if (!current) return { kind: "missing" };
  if (!(action === "erased" ? canErase : canEdit)(caller, current)) return { kind: "forbidden" };
  const isCurrent = admits(base, current.version);
  if (current.state === "trashed" && action !== "restored" && action !== "erased") {
    return isCurrent ? { kind: "in-trash" } : { kind: "stale", current };
  }

  const item: ItemRow = {
    ...current,
    state: stateAfter[action],
    title: edit.title ?? current.title,
    body: edit.body ?? current.body,
    version: current.version + 1,
    updated_at: new Date().toISOString(),
    updated_by: caller.name,
  };
  // Of several versions, name the one that can match. The SQL decides, and nothing above stands in for it.
  const baseVersion = isCurrent ? current.version : Number(base[0] ?? 0);
  const seq = await updateItemFrom(tx, baseVersion, item);
  if (seq === undefined) return { kind: "stale", current };
  const placement = await relocateItem(tx, caller, { before: current, item, seq }, edit);
  item.path = placement?.path ?? item.path;
  await recordWrite(tx, caller, ref, { ...edit, seq, placement }, item, current);
  return { kind: "saved", ref, item };
}
