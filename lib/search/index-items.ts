import { hash } from "node:crypto";
import type { Tx } from "@/db/dialect";
import { type Entry, engineOf } from "@/db/search/engine";
import { listPending, listSources, readProgress, removeEntries, saveProgress } from "@/db/search/entries";
import { termsOf } from "./terms";

const batchBytes = 2_000_000;

/** Makes the index agree with these items as they now stand. One whose terms are unchanged writes nothing. */
async function indexItems(tx: Tx, keys: number[]) {
  await engineOf(tx).lock(tx);
  const outdated: number[] = [];
  const entries: Entry[] = [];
  for (const item of await listSources(tx, keys)) {
    if (item.state === "live") {
      if (item.seq === item.change_seq) continue;
      const terms = termsOf(item).join(" ");
      const digest = hash("sha256", terms, "base64url");
      if (digest === item.digest) continue;
      entries.push({ item_key: item.key, seq: item.change_seq, digest, terms });
    }
    if (item.seq !== null) outdated.push(item.seq);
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
  const keys = new Set<number>();
  let reached = indexed;
  let bytes = 0;
  for (const change of await listPending(tx, indexed, limit)) {
    if (change.item_key !== null && !keys.has(change.item_key)) {
      if (bytes >= batchBytes) break;
      bytes += change.bytes ?? 0;
      keys.add(change.item_key);
    }
    reached = change.seq;
  }
  if (reached === indexed) return reached;
  await indexItems(tx, [...keys]);
  await saveProgress(tx, reached);
  return reached;
}
