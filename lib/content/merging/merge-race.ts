import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/database";
import type { Tx } from "@/db/dialect";
import { holdPollMilliseconds, releaseHold, takeHold } from "@/db/holds";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { retryLater } from "@/lib/contract/refusal";
import { checkpoint } from "../live/checkpoint";

/** Merges with what is current and saves. `release` comes first in the save's transaction. */
type Attempt<Result> = (release: (tx: Tx) => Promise<void>) => Promise<Result | "lost">;

/** A held merge loses only if it outlasts its hold. */
const heldAttempts = 3;

const lastInLine = new Map<string, Promise<unknown>>();

function inTurn<Result>(ref: ItemRef, work: () => Promise<Result>): Promise<Result> {
  const key = pathOf(ref);
  const turn = (lastInLine.get(key) ?? Promise.resolve()).then(work);
  const ended: Promise<unknown> = turn
    .catch(() => {})
    // The gap lets in the writes that waited for this hold, before the next one.
    .then(() => sleep(holdPollMilliseconds * 2))
    .then(() => lastInLine.get(key) === ended && lastInLine.delete(key));
  lastInLine.set(key, ended);
  return turn;
}

async function holding<Result>(database: Database, ref: ItemRef, attempt: Attempt<Result>) {
  const holder = randomUUID();
  const release = (tx: Tx) => releaseHold(tx, holder);
  await database.write(async (tx) => {
    // A hold makes live typing wait too, so the merge then meets none that lacks a version.
    await checkpoint(tx, ref);
    await takeHold(tx, ref, holder);
  });
  try {
    return await attempt(release);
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
  let result = await attempt(async () => {});
  for (let tries = 0; result === "lost" && tries < heldAttempts; tries++) {
    result = await inTurn(ref, () => holding(database, ref, attempt));
  }
  if (result !== "lost") return result;
  throw retryLater("unavailable", "The server is too busy to merge this item, so nothing was written. Try again.", 2);
}
