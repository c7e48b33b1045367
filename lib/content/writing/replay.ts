import type { Db } from "@/db/dialect";
import { findRevision, findRevisionSummary } from "@/db/queries/revisions";
import type { Caller } from "@/lib/access/caller";
import type { BatchResult } from "@/lib/contract/batch";
import type { ItemRef } from "@/lib/contract/collections";
import type { ImportAnswer } from "@/lib/contract/imports";
import type { Item } from "@/lib/contract/items";
import { pathAtVersion } from "../paths/history";
import { permittedHead } from "../permitted";
import { presentBatchResult, presentItem, presentSummary } from "../presenters";
import { missingItem } from "../refusals";
import type { Receipt } from "./receipts";

// What a write left, read back from its receipt, so long as the caller may still read it.

export async function replayItem(db: Db, caller: Caller, { versions }: Receipt): Promise<Item> {
  const { version, ...ref } = versions[0] as Receipt["versions"][number];
  const head = await permittedHead(db, caller, ref, "read");
  const revision = await findRevision(db, ref, version);
  if (!revision) throw missingItem(ref.collection);
  return presentItem({ ...head, ...revision, path: await pathAtVersion(db, caller, head, version) });
}

export async function replayImport(db: Db, caller: Caller, receipt: Receipt): Promise<ImportAnswer> {
  const imported = receipt.imported as NonNullable<Receipt["imported"]>;
  return { ...presentSummary(await replayItem(db, caller, receipt)), ...imported };
}

export async function replayBatch(db: Db, caller: Caller, { versions }: Receipt): Promise<BatchResult[]> {
  const results = [];
  for (const { version, ...ref } of versions) {
    const head = await permittedHead(db, caller, ref, "read");
    const revision = await findRevisionSummary(db, ref, version);
    if (!revision) throw missingItem(ref.collection);
    const path = await pathAtVersion(db, caller, head, version);
    results.push(presentBatchResult(ref.collection, { ...head, ...revision, path }, revision.action === "trashed"));
  }
  return results;
}

/** For sharing and publishing, whose receipts hold the answer itself. */
export async function replaySetting<Answer>(db: Db, caller: Caller, ref: ItemRef, { answer }: Receipt) {
  await permittedHead(db, caller, ref, "read");
  return answer as Answer;
}
