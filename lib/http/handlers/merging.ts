import { importItem } from "@/lib/content/merging/import-item";
import { previewMerge, saveMerge } from "@/lib/content/merging/merge-item";
import { presentItem, presentSummary } from "@/lib/content/presenters";
import { denial, savedOrRefuse, staleRefusal } from "@/lib/content/refusals";
import { replayItem } from "@/lib/content/writing/replay";
import { Refusal } from "@/lib/contract/refusal";
import { handle } from "../handle";

export const mergeItem = handle(
  "POST /{collection}/{id}/merge",
  async ({ services: { workers, metrics }, database, caller, writer, ref, query, body }) => {
    const outcome = query.dry_run
      ? await previewMerge(database, workers, caller, ref, body)
      : await saveMerge(writer, workers, ref, body);
    if (outcome.kind === "merged") return presentItem({ ...outcome.current, ...outcome.text });
    if (outcome.kind === "saved") metrics.countMerge("saved");
    if (outcome.kind === "stale" && !query.dry_run) metrics.countMerge("refused");
    return presentItem(savedOrRefuse(outcome, caller, ref.collection, "conflict").item);
  },
  ({ database, caller }, receipt) => replayItem(database, caller, receipt),
);

export const importFile = handle(
  "POST /{collection}/{id}/import",
  async ({ services: { workers, metrics }, caller, writer, ref, body }) => {
    const result = await importItem(writer, workers, ref, body);
    if (result.kind === "ambiguous") throw new Refusal("conflict", result.reason);
    if (result.kind === "stale") {
      metrics.countMerge("refused");
      throw staleRefusal(result, "conflict");
    }
    if (result.kind !== "imported") throw denial(result, caller, ref.collection);
    const { item, outcome, note } = result;
    if (outcome === "updated") metrics.countMerge("saved");
    return { ...presentSummary(item), outcome, note };
  },
  async ({ database, caller }, receipt) => ({
    ...presentSummary(await replayItem(database, caller, receipt)),
    ...(receipt.imported as NonNullable<typeof receipt.imported>),
  }),
);
