import type { Tx } from "@/db/dialect";
import type { ItemRow } from "@/db/queries/items";
import { isUnlocked, type Unlocked } from "@/db/saves";
import type { Caller } from "@/lib/access/caller";
import { canEdit, canErase } from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";
import { saveWorkingText } from "../live/checkpoint";
import { fitBesideTyping, storeAsStep } from "../live/guarded-write";
import { readWorkingText } from "../live/working-text";
import type { WriteOutcome } from "../outcome";
import { readItem } from "../permitted";
import { admits, type BaseVersions } from "./precondition";
import { saveUnlocked, type Undecided } from "./save-unlocked";
import { type NewVersion, writeVersion } from "./write-version";

export interface Edit extends NewVersion {
  base: BaseVersions;
}

/**
 * The one way for a caller to change an item. A field left out keeps its value. A path that is taken is thrown.
 * A stale outcome may hold a version that this call gave to live typing, so commit before you refuse.
 * Outside the lock it commits by itself, or leaves the write undecided.
 */
export function changeItem(tx: Tx, caller: Caller, ref: ItemRef, edit: Edit): Promise<WriteOutcome>;
export function changeItem(db: Unlocked, caller: Caller, ref: ItemRef, edit: Edit): Promise<WriteOutcome | Undecided>;
export async function changeItem(
  db: Tx | Unlocked,
  caller: Caller,
  ref: ItemRef,
  edit: Edit,
): Promise<WriteOutcome | Undecided> {
  const { action, base } = edit;
  const current = await readItem(db, caller, ref);
  if (!current) return { kind: "missing" };
  if (!(action === "erased" ? canErase : canEdit)(caller, current)) return { kind: "forbidden" };
  const isCurrent = admits(base, current.version);
  if (current.state === "trashed" && action !== "restored" && action !== "erased") {
    return isCurrent ? { kind: "in-trash" } : { kind: "stale", current };
  }
  if (isUnlocked(db)) return isCurrent ? saveUnlocked(db, caller, ref, current, edit) : { kind: "stale", current };
  if (current.is_live && isCurrent && action !== "erased") return changeLiveItem(db, caller, ref, current, edit);
  // Of several versions, name the one that can match. The SQL decides, and nothing above stands in for it.
  return writeVersion(db, caller, ref, current, isCurrent ? current.version : Number(base[0] ?? 0), edit);
}

/** Typing that the write would disturb gets a version first, which makes the write stale. Other typing carries on. */
async function changeLiveItem(tx: Tx, caller: Caller, ref: ItemRef, current: ItemRow, edit: Edit) {
  const working = await readWorkingText(tx, current);
  const { title = current.title, body = current.body, action } = edit;
  const isAboutAll = action === "trashed" || action === "restored";
  const hasTyping = working.hasTyping.title || working.hasTyping.body;
  const fit = isAboutAll && hasTyping ? undefined : fitBesideTyping(working, { title, body });
  if (!fit) {
    await saveWorkingText(tx, ref, current, working);
    return changeItem(tx, caller, ref, edit);
  }
  const outcome = await writeVersion(tx, caller, ref, current, current.version, edit);
  if (outcome.kind === "saved") await storeAsStep(tx, working, fit);
  return outcome;
}
