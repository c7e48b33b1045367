import type { Db } from "@/db/dialect";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { ImportAnswer, ImportRequest } from "@/lib/contract/imports";
import type { MergeRequest } from "@/lib/contract/items";
import { Refusal } from "@/lib/contract/refusal";
import type { Workers } from "@/lib/workers/workers";
import { presentItem, presentSummary } from "../presenters";
import { denial, savedOrRefuse, staleRefusal } from "../refusals";
import type { Writer } from "../writing/receipts";
import { importItem } from "./import-item";
import { previewMerge, saveMerge } from "./merge-item";

interface Services {
  workers: Workers;
  metrics: { countMerge(outcome: "saved" | "refused"): void };
}

/** The item as a merge would leave it, at its current version. Nothing is written. */
export async function tryMerge(db: Db, { workers }: Services, caller: Caller, ref: ItemRef, request: MergeRequest) {
  const outcome = await previewMerge(db, workers, caller, ref, request);
  if (outcome.kind === "merged") return presentItem({ ...outcome.current, ...outcome.text });
  throw outcome.kind === "stale" ? staleRefusal(outcome, "conflict") : denial(outcome, caller, ref.collection);
}

export async function mergeIntoItem(writer: Writer, services: Services, ref: ItemRef, request: MergeRequest) {
  const outcome = await saveMerge(writer, services.workers, ref, request);
  if (outcome.kind === "saved") services.metrics.countMerge("saved");
  if (outcome.kind === "stale") services.metrics.countMerge("refused");
  return presentItem(savedOrRefuse(outcome, writer.caller, ref.collection, "conflict").item);
}

export async function importIntoItem(
  writer: Writer,
  { workers, metrics }: Services,
  ref: ItemRef,
  request: ImportRequest,
): Promise<ImportAnswer> {
  const result = await importItem(writer, workers, ref, request);
  if (result.kind === "ambiguous") throw new Refusal("conflict", result.reason);
  if (result.kind === "stale") {
    metrics.countMerge("refused");
    throw staleRefusal(result, "conflict");
  }
  if (result.kind !== "imported") throw denial(result, writer.caller, ref.collection);
  const { item, outcome, note } = result;
  if (outcome === "updated") metrics.countMerge("saved");
  return { ...presentSummary(item), outcome, note };
}
