import { hash } from "node:crypto";
import type { Tx } from "@/db/dialect";
import { type Entry, engineOf } from "@/db/search/engine";
import { listPending, listSources, readProgress, removeEntries, saveProgress } from "@/db/search/entries";
import { collections, type ItemRef, pathOf } from "@/lib/contract/collections";
import { termsOf } from "./terms";

const batchBytes = 2_000_000;

/** Makes the index agree with these items as they now stand. One whose terms are unchanged writes nothing. */
async function indexItems(tx: Tx, refs: ItemRef[]) {
  await engineOf(tx).lock(tx);
  const outdated: number[] = [];
  const entries: Entry[] = [];
  for (const collection of collections) {
    const ids = refs.filter((ref) => ref.collection === collection).map(({ id }) => id);
    for (const item of ids.length > 0 ? await listSources(tx, collection, ids) : []) {
      if (item.state === "live") {
        if (item.seq === item.change_seq) continue;
        const terms = termsOf(item).join(" ");
        const digest = hash("sha256", terms, "base64url");
        if (digest === item.digest) continue;
        entries.push({ collection, id: item.id, seq: item.change_seq, digest, terms });
      }
      if (item.seq !== null) outdated.push(item.seq);
    }
  }
  await removeEntries(tx, outdated);
  if (entries.length > 0)
    await engineOf(tx).add(
      tx,
      entries.sort((a, b) => a.seq - b.seq),
    );
}

/** Indexes the next stretch of the change log, and returns the change that it reached. */
export async function indexNextBatch(tx: Tx): Promise<number> {
  await engineOf(tx).lock(tx);
  const { indexed, latest } = await readProgress(tx);
  // Short batches keep saves waiting least, but must grow if the index is to keep up with an import.
  const limit = Math.min(2000, Math.max(250, Math.ceil((latest - indexed) / 4)));
  const refs = new Map<string, ItemRef>();
  let reached = indexed;
  let bytes = 0;
  for (const change of await listPending(tx, indexed, limit)) {
    if (!refs.has(pathOf(change))) {
      if (bytes >= batchBytes) break;
      bytes += change.bytes ?? 0;
      refs.set(pathOf(change), change);
    }
    reached = change.seq;
  }
  if (reached === indexed) return reached;
  await indexItems(tx, [...refs.values()]);
  await saveProgress(tx, reached);
  return reached;
}
