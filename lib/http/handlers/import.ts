import { importItem } from "@/lib/content/import-item";
import { importRequest } from "@/lib/contract/imports";
import type { Item } from "@/lib/contract/items";
import { Refusal } from "@/lib/contract/refusal";
import { refOf, textRequestOf } from "../exchange";
import { idempotent, replayedItem } from "../idempotency";
import { denial, staleRefusal } from "../outcomes";
import { presentItem } from "../presenters";
import { tagged } from "../reply";

const withoutBody = ({ body, ...summary }: Item) => summary;

export const postImport = idempotent(
  async (exchange, writer) => {
    const { caller, runtime } = exchange;
    const ref = refOf(exchange);
    const result = await importItem(writer, runtime.workers, ref, await textRequestOf(exchange, importRequest));
    if (result.kind === "ambiguous") throw new Refusal("conflict", result.reason);
    if (result.kind === "stale") {
      runtime.metrics.countMerge("refused");
      const { problem, message, extra } = staleRefusal(result, "conflict");
      throw new Refusal(problem, message, { ...extra, members: { ...extra.members, base: result.base } });
    }
    if (result.kind !== "imported") throw denial(result, caller, ref.collection);
    const { item, outcome, note } = result;
    if (outcome === "updated") runtime.metrics.countMerge("saved");
    const answer = { ...withoutBody(presentItem(item)), outcome, note };
    return tagged(answer);
  },
  async (exchange, receipt) => tagged({ ...withoutBody(await replayedItem(exchange, receipt)), ...receipt.imported }),
);
