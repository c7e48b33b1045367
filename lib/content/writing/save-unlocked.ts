import type { ItemRow } from "@/db/queries/items";
import type { Unlocked } from "@/db/saves";
import type { Flag } from "@/db/schema";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { Saved } from "../outcome";
import { revisionOf } from "./record";
import { type NewVersion, nextVersion } from "./write-version";

/** Nothing was written: the write is more than a new body, or what it read changed before its commit. */
export type Undecided = "needs-lock" | "overtaken";

export const isTextAction = (action: NewVersion["action"]) => action === "edited" || action === "merged";

/** A new title may bring a new path. */
const staysInPlace = (current: ItemRow, { title = current.title, path = current.path, ...edit }: NewVersion) =>
  title === current.title && path === current.path && edit.folder === undefined && !edit.carriedTo && !edit.displaced;

/** Makes the next version of an item, if only its body changes. Only `changeItem` calls it. */
export async function saveUnlocked(
  db: Unlocked,
  caller: Caller,
  ref: ItemRef,
  current: ItemRow & { is_live: Flag | null },
  edit: NewVersion,
): Promise<Saved | Undecided> {
  const { action, provenance } = edit;
  if (!isTextAction(action) || current.is_live || !staysInPlace(current, edit)) return "needs-lock";
  const item = nextVersion(caller, current, edit);
  const revision = revisionOf(caller, item, action, provenance);
  const isSaved = await db.commitSave({ read: current, revision, change: { action, by: caller, at: item.updated_at } });
  return isSaved ? { kind: "saved", ref, item } : "overtaken";
}
