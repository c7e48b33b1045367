import { previewMerge, saveMerge } from "@/lib/content/merge-item";
import { mergeQuery, mergeRequest } from "@/lib/contract/items";
import { queryOf, refOf, textRequestOf } from "../exchange";
import { idempotent, replayItem } from "../idempotency";
import { savedOrRefuse } from "../outcomes";
import { presentItem } from "../presenters";
import { tagged } from "../reply";

export const postMerge = idempotent(async (exchange, writer) => {
  const { caller, runtime } = exchange;
  const ref = refOf(exchange);
  const { dry_run } = queryOf(exchange, mergeQuery);
  const request = await textRequestOf(exchange, mergeRequest);
  const outcome = dry_run
    ? await previewMerge(runtime.database, runtime.workers, caller, ref, request)
    : await saveMerge(writer, runtime.workers, ref, request);
  if (outcome.kind === "merged") return tagged(presentItem({ ...outcome.current, ...outcome.text }));
  if (!dry_run && (outcome.kind === "saved" || outcome.kind === "stale")) {
    runtime.metrics.countMerge(outcome.kind === "saved" ? "saved" : "refused");
  }
  return tagged(presentItem(savedOrRefuse(outcome, caller, ref.collection, "conflict").item));
}, replayItem);
