import type { Tx } from "@/db/dialect";
import { measureBodies } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import type { BatchConflict, BatchRequest, BatchResult, Operation } from "@/lib/contract/batch";
import { pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import { checkpointFor } from "../live/checkpoint";
import type { Saved, WriteOutcome } from "../outcome";
import { presentBatchResult } from "../presenters";
import { denial } from "../refusals";
import { changeItem } from "./change-item";
import { createItem } from "./create-item";
import { commit, receiptFor, type Writer } from "./receipts";

function refusalOf({ problem, message }: Refusal, index: number) {
  return new Refusal(problem, `Nothing was written, because of operation ${index}. ${message}`, {
    members: { errors: [{ field: `operations.${index}`, message }] },
  });
}

function apply(tx: Tx, caller: Caller, operation: Operation): Promise<WriteOutcome> {
  if (operation.op === "create") return createItem(tx, caller, operation.collection, operation);
  const { op, collection, id, version, message, ...changes } = operation;
  const action = op === "delete" ? "trashed" : "edited";
  return changeItem(tx, caller, { collection, id }, { action, base: [version], ...changes, provenance: { message } });
}

/** A small request can name large items many times over, and everyone else's writes wait for the batch. */
async function checkWork(tx: Tx, caller: Caller, operations: Operation[]) {
  const named = operations.filter((operation) => operation.op !== "create");
  const sizes = new Map((await measureBodies(tx, named, caller.userId)).map((item) => [pathOf(item), item.bytes]));
  let [touched, largestCreated] = [0, 0];
  for (const operation of operations) {
    const sent =
      operation.op === "delete" || operation.body === undefined ? undefined : Buffer.byteLength(operation.body);
    if (operation.op === "create") largestCreated = Math.max(largestCreated, sent ?? 0);
    else {
      // An id that is not stored may be one that this batch makes.
      touched += sizes.get(pathOf(operation)) ?? largestCreated;
      if (sent !== undefined) sizes.set(pathOf(operation), sent);
    }
  }
  if (touched <= limits.batchTouchedBytes) return;
  throw new Refusal(
    "too-large",
    "Nothing was written: the items that this batch changes hold over 64 MiB, counted once for each operation. Send smaller batches.",
  );
}

/** The saved items come without their bodies. A refusal is thrown, which takes back the operations before it. */
async function applyAll(tx: Tx, caller: Caller, operations: Operation[]): Promise<Saved[]> {
  await checkWork(tx, caller, operations);
  const saves: Saved[] = [];
  const conflicts: BatchConflict[] = [];
  // A conflict reports what is stored, not what an earlier operation of this batch would have made of it.
  const stored = new Map<string, Omit<BatchConflict, "index">>();
  for (const [index, operation] of operations.entries()) {
    const outcome = await apply(tx, caller, operation).catch((error) => {
      if (!isRefusal(error)) throw error;
      // A stale operation may be the one that would have freed this path.
      if (conflicts.length === 0) throw refusalOf(error, index);
    });
    if (!outcome) continue;
    if (outcome.kind === "saved") {
      const { ref, item } = outcome;
      if (!stored.has(pathOf(ref))) stored.set(pathOf(ref), { current_version: item.version - 1, deleted: false });
      saves.push({ ...outcome, item: { ...item, body: "" } });
    } else if (outcome.kind === "stale") {
      const { id, version, state } = outcome.current;
      const before = stored.get(pathOf({ collection: operation.collection, id }));
      conflicts.push({ index, ...(before ?? { current_version: version, deleted: state === "trashed" }) });
    } else throw refusalOf(denial(outcome, caller, operation.collection), index);
  }
  if (conflicts.length === 0) return saves;
  const detail = "Nothing was written. Read the items in `conflicts` again, then resend the whole batch.";
  throw new Refusal("conflict", detail, { members: { conflicts } });
}

/** A refused batch takes back the versions that it gave to live typing, and its `conflicts` name those. */
async function redoCheckpoints({ database, caller }: Writer, operations: Operation[], error: unknown) {
  if (!isRefusal(error) || error.problem !== "conflict") return;
  for (const { index } of (error.extra.members as { conflicts: BatchConflict[] }).conflicts) {
    const operation = operations[index];
    if (operation && operation.op !== "create") await checkpointFor(database, caller, operation);
  }
}

/** Applies the operations in order, all or nothing. */
export async function runBatch(writer: Writer, { operations, message }: BatchRequest): Promise<BatchResult[]> {
  const described = operations.map((operation) => ({ ...operation, message: operation.message ?? message }));
  const work = (tx: Tx) => applyAll(tx, writer.caller, described);
  const saves = await commit(writer, work, (saves) => receiptFor(...saves)).catch(async (error) => {
    await redoCheckpoints(writer, operations, error);
    throw error;
  });
  return saves.map(({ ref, item }) => presentBatchResult(ref.collection, item, item.state !== "live"));
}
