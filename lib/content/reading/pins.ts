import type { Db } from "@/db/dialect";
import { deletePins, insertPin, listPins, type Pinner } from "@/db/queries/pins";
import { type Caller, callerKey } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import type { PinnedItem } from "@/lib/contract/pins";
import { Refusal } from "@/lib/contract/refusal";
import { outsideTrash, permittedHead } from "../permitted";
import { presentSummary } from "../presenters";
import { commit, type Writer } from "../writing/receipts";

// A pin is one person's own, so it makes no version and no change in the feed.

const pinnerOf = (caller: Caller): Pinner => ({ caller: callerKey(caller), userId: caller.userId });

const receipt = () => ({ versions: [] });

export async function getPins(db: Db, caller: Caller): Promise<PinnedItem[]> {
  return (await listPins(db, pinnerOf(caller))).map((row) => ({ collection: row.collection, ...presentSummary(row) }));
}

export function pinItem(writer: Writer, ref: ItemRef) {
  const { caller } = writer;
  return commit(
    writer,
    async (tx) => {
      const { key } = outsideTrash(ref, await permittedHead(tx, caller, ref, "pin"));
      if (await insertPin(tx, pinnerOf(caller), key, limits.pins)) return;
      throw new Refusal("conflict", `You have ${limits.pins} pins, which is the most. Unpin something first.`);
    },
    receipt,
  );
}

export function unpinItem(writer: Writer, ref: ItemRef) {
  const { caller } = writer;
  return commit(
    writer,
    async (tx) => deletePins(tx, (await permittedHead(tx, caller, ref, "pin")).key, callerKey(caller)),
    receipt,
  );
}
