import type { ItemRow } from "@/db/queries/items";
import type { ItemRef } from "@/lib/contract/collections";
import type { Overlap } from "@/lib/contract/items";
import type { Text } from "@/lib/merge";

export interface Saved {
  kind: "saved";
  ref: ItemRef;
  item: ItemRow;
}

/** The write did not start from the current version. */
export interface Stale {
  kind: "stale";
  current: ItemRow;
  overlaps?: Overlap[];
  /** The text that the overlaps of an import were found from. */
  base?: Text;
}

/** An item that the caller may not read is `missing`. */
export type Denied = { kind: "missing" | "in-trash" | "forbidden" };

export type WriteOutcome = Saved | Stale | Denied;
