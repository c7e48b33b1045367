import { findRevisionSummary } from "@/db/queries/revisions";
import { canWrite } from "@/lib/access/policy";
import { runBatch } from "@/lib/content/batch";
import { type BatchResult, batchRequest, type Operation } from "@/lib/contract/batch";
import type { Collection } from "@/lib/contract/collections";
import { Refusal } from "@/lib/contract/refusal";
import type { Exchange } from "../exchange";
import { idempotent } from "../idempotency";
import { parseJson } from "../json";
import { denial, forbidden, missingItem } from "../outcomes";
import { presentSummary } from "../presenters";
import { json } from "../reply";
import { refuseStrayText } from "../stray-text";
import { targetHead } from "../target";
import { validate } from "../validate";

const presentResult = (collection: Collection, row: Parameters<typeof presentSummary>[0], deleted: boolean) =>
  ({ collection, ...presentSummary(row), deleted }) satisfies BatchResult;

async function operationsOf({ body }: Exchange): Promise<Operation[]> {
  const sent = parseJson(await body.bytes());
  const { operations } = validate(batchRequest, sent);
  for (const [index, operation] of operations.entries()) {
    if (operation.op === "delete") continue;
    refuseStrayText((sent as { operations: unknown[] }).operations[index], operation, `operations.${index}.`);
  }
  return operations;
}

export const postBatch = idempotent(
  async (exchange, writer) => {
    const { caller } = exchange;
    if (!canWrite(caller)) throw forbidden(caller);
    const operations = await operationsOf(exchange);
    const outcome = await runBatch(writer, operations);
    if (outcome.kind === "saved") {
      const results = outcome.saves.map(({ ref, item }) => presentResult(ref.collection, item, item.state !== "live"));
      return json({ results });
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
  async (exchange, { versions }) => {
    const results = [];
    for (const { version, ...ref } of versions) {
      const head = await targetHead(exchange, ref);
      const revision = await findRevisionSummary(exchange.runtime.database, ref, version);
      if (!revision) throw missingItem(ref.collection);
      results.push(presentResult(ref.collection, { ...head, ...revision }, revision.action === "trashed"));
    }
    return json({ results });
  },
);
