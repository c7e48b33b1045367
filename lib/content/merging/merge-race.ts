import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/database";
import type { Tx } from "@/db/dialect";
import { holdPollMilliseconds, releaseHold, takeHold } from "@/db/holds";
import type { ItemRef } from "@/lib/contract/collections";
import { retryLater } from "@/lib/contract/refusal";
import { checkpoint } from "../live/checkpoint";
import type { Denied, Stale, WriteOutcome } from "../outcome";
import { takingTurns } from "../turns";
import { changeItem, type Edit } from "../writing/change-item";
import { commitEdit } from "../writing/commit-edit";
import { commitItem, type Writer } from "../writing/receipts";

/** Merges with what is current and saves. `release` comes first in the save's transaction. */
type Attempt<Result> = (release: (tx: Tx) => Promise<void>, isHeld: boolean) => Promise<Result | "lost">;

/** A held merge loses only if it outlasts its hold. */
const heldAttempts = 3;

/** The gap lets in the writes that waited for one hold, before the next. */
const inTurn = takingTurns(() => sleep(holdPollMilliseconds * 2));

async function holding<Result>(database: Database, ref: ItemRef, attempt: Attempt<Result>) {
  const holder = randomUUID();
  const release = (tx: Tx) => releaseHold(tx, holder);
  await database.write(async (tx) => {
    // A hold makes live typing wait too, so the merge then meets none that lacks a version.
    await checkpoint(tx, ref);
    await takeHold(tx, ref, holder);
  });
  try {
    return await attempt(release, true);
  } finally {
    // For an attempt that saved nothing. Should this fail, the hold lapses.
    await database.write(release).catch(() => {});
  }
}

/**
 * A merge is never worked out under the write lock, so a save can overtake it. It then holds its item for the second
 * try: the item's other writes wait, and nobody else's do.
 */
export async function winRace<Result>(database: Database, ref: ItemRef, attempt: Attempt<Result>): Promise<Result> {
  let result = await attempt(async () => {}, false);
  for (let tries = 0; result === "lost" && tries < heldAttempts; tries++) {
    result = await inTurn(ref, () => holding(database, ref, attempt));
  }
  if (result !== "lost") return result;
  throw retryLater("unavailable", "The server is too busy to merge this item, so nothing was written. Try again.", 2);
}

/** Saves the edit that `workOut` makes from the current version, working it out again if it is overtaken. */
export function raceToSave(writer: Writer, ref: ItemRef, workOut: () => Promise<Edit | Stale | Denied>) {
  return winRace<WriteOutcome>(writer.database, ref, async (release, isHeld) => {
    const edit = await workOut();
    if ("kind" in edit) return edit;
    const outcome = await (isHeld
      ? commitItem(writer, (tx) => release(tx).then(() => changeItem(tx, writer.caller, ref, edit)))
      : commitEdit(writer, ref, edit));
    return outcome.kind === "stale" ? "lost" : outcome;
  });
}
