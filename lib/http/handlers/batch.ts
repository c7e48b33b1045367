import { presentBatchResult } from "@/lib/content/presenters";
import { denial } from "@/lib/content/refusals";
import { runBatch } from "@/lib/content/writing/batch";
import { replayBatch } from "@/lib/content/writing/replay";
import type { Operation } from "@/lib/contract/batch";
import { Refusal } from "@/lib/contract/refusal";
import { handle } from "../handle";

export const writeBatch = handle(
  "POST /batch",
  async ({ caller, writer, body: { operations } }) => {
    const outcome = await runBatch(writer, operations);
    if (outcome.kind === "saved") {
      return {
        results: outcome.saves.map(({ ref, item }) => presentBatchResult(ref.collection, item, item.state !== "live")),
      };
    }
    if (outcome.kind === "conflicts") {
      const detail = "Nothing was written. Read the items in `conflicts` again, then resend the whole batch.";
      throw new Refusal("conflict", detail, { members: { conflicts: outcome.conflicts } });
    }
    const { index } = outcome;
    const { problem, message } = denial(outcome, caller, (operations[index] as Operation).collection);
    const errors = [{ field: `operations.${index}`, message }];
    throw new Refusal(problem, `Nothing was written, because of operation ${index}. ${message}`, {
      members: { errors },
    });
  },
  async ({ database, caller }, receipt) => ({ results: await replayBatch(database, caller, receipt) }),
);
