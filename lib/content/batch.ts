import type { Tx } from "@/db/dialect";
import type { Caller } from "@/lib/access/caller";
import type { BatchConflict, Operation } from "@/lib/contract/batch";
import { pathOf } from "@/lib/contract/collections";
import { changeItem } from "./change-item";
import { createItem } from "./create-item";
import type { Denied, Outcome, Saved } from "./outcome";
import { commit, receiptFor, type Writer } from "./receipts";

type Refused = { kind: "conflicts"; conflicts: BatchConflict[] } | (Denied & { index: number });

/** The saved items come without their bodies. */
export type BatchOutcome = { kind: "saved"; saves: Saved[] } | Refused;

class RolledBack extends Error {
  constructor(readonly outcome: Refused) {
    super("The batch was refused.");
  }
}

function apply(tx: Tx, caller: Caller, operation: Operation): Promise<Outcome> {
  if (operation.op === "create") return createItem(tx, caller, operation.collection, operation);
  const { op, collection, id, version, ...changes } = operation;
  const action = op === "delete" ? "trashed" : "edited";
  return changeItem(tx, caller, { collection, id }, { action, base: [version], ...changes });
}

async function applyAll(tx: Tx, caller: Caller, operations: Operation[]): Promise<Saved[]> {
  const saves: Saved[] = [];
  const conflicts: BatchConflict[] = [];
  // A conflict reports what is stored, not what an earlier operation of this batch would have made of it.
  const stored = new Map<string, Omit<BatchConflict, "index">>();
  for (const [index, operation] of operations.entries()) {
    const outcome = await apply(tx, caller, operation);
    if (outcome.kind === "saved") {
      const { ref, item } = outcome;
      if (!stored.has(pathOf(ref))) stored.set(pathOf(ref), { current_version: item.version - 1, deleted: false });
      saves.push({ ...outcome, item: { ...item, body: "" } });
    } else if (outcome.kind === "stale") {
      const { id, version, state } = outcome.current;
      const before = stored.get(pathOf({ collection: operation.collection, id }));
      conflicts.push({ index, ...(before ?? { current_version: version, deleted: state === "trashed" }) });
    } else throw new RolledBack({ ...outcome, index });
  }
  if (conflicts.length > 0) throw new RolledBack({ kind: "conflicts", conflicts });
  return saves;
}

/** Applies the operations in order, all or nothing. */
export async function runBatch(writer: Writer, operations: Operation[]): Promise<BatchOutcome> {
  try {
    const work = (tx: Tx) => applyAll(tx, writer.caller, operations);
    return { kind: "saved", saves: await commit(writer, work, (saves) => receiptFor(...saves)) };
  } catch (error) {
    if (error instanceof RolledBack) return error.outcome;
    throw error;
  }
}
