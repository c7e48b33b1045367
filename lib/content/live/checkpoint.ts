import type { Database } from "@/db/database";
import type { Tx } from "@/db/dialect";
import { findLive, listUnsaved, updateLive } from "@/db/live/items";
import { findItem, type ItemRow } from "@/db/queries/items";
import { ago } from "@/db/time";
import { type Caller, localCaller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import { liveTimes } from "@/lib/contract/limits";
import { changeToJson } from "@/lib/live/text/text";
import { withLineEndsOf } from "@/lib/markdown/line-ends";
import { outsideTrash, permittedHead, readableItem } from "../permitted";
import { presentItem } from "../presenters";
import { writeVersion } from "../writing/write-version";
import { readWorkingText, type WorkingText } from "./working-text";

/** Each key was permitted when it was stored, so its version is written even if its typist has since lost access. */
export async function saveWorkingText(tx: Tx, ref: ItemRef, item: ItemRow, working: WorkingText) {
  const { live, typed, text, hasTyping, typists } = working;
  const carried = typed.title && !hasTyping.title ? JSON.stringify(changeToJson({ title: typed.title })) : null;
  const settled = { base_step: live.step, saved_step: live.step, carried, unsaved_since: null, typed_at: null };
  if (!hasTyping.title && !hasTyping.body) return updateLive(tx, live, settled);

  const goesOn = live.checkpointed_at !== null && live.checkpointed_at > ago(liveTimes.sittingPause);
  const sitting = (goesOn && live.sitting) || item.version + 1;
  const { user_id: userId = null, name = null } = typists.at(-1) ?? {};
  const typist = { ...localCaller, userId, name };
  const names = new Map(typists.map(({ user_id, name }) => [user_id, name ?? []]));
  const outcome = await writeVersion(tx, typist, ref, item, item.version, {
    action: "edited",
    title: hasTyping.title ? text.title.toString() : undefined,
    body: hasTyping.body ? withLineEndsOf(item.body, text.body.toString()) : undefined,
    provenance: { sitting, typists: [...names.values()].flat() },
  });
  if (outcome.kind === "saved") await updateLive(tx, live, { ...settled, sitting, checkpointed_at: ago(0) });
}

/** Gives an item's live typing a version, if it has any without one. */
export async function checkpoint(tx: Tx, ref: ItemRef) {
  const item = await findItem(tx, ref, null);
  if (item?.is_live) await saveWorkingText(tx, ref, item, await readWorkingText(tx, item));
}

/** For a use case that acts on the text that people see. `unlessWithin` spares an item whose last checkpoint is that new. */
export async function checkpointFor(database: Database, caller: Caller, ref: ItemRef, unlessWithin = 0) {
  const live = await findLive(database, (await permittedHead(database, caller, ref, "read")).key);
  if (!live?.unsaved_since || (unlessWithin > 0 && (live.checkpointed_at ?? "") > ago(unlessWithin))) return;
  await database.write((tx) => checkpoint(tx, ref));
}

export async function getCheckpoint(database: Database, caller: Caller, ref: ItemRef) {
  await checkpointFor(database, caller, ref);
  return presentItem(outsideTrash(ref, await readableItem(database, caller, ref)));
}

/** One item's error waits until the others have their versions. */
async function checkpointEach(database: Database, by: { paused: string; began: string }) {
  const errors: unknown[] = [];
  for (const ref of await listUnsaved(database, by)) {
    await database.write((tx) => checkpoint(tx, ref)).catch((error) => errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
}

export const checkpointAll = (database: Database) => checkpointEach(database, { paused: ago(0), began: ago(0) });

export const checkpointDue = (database: Database) =>
  checkpointEach(database, { paused: ago(liveTimes.checkpointPause), began: ago(liveTimes.checkpointAtLatest) });
