import type { Db } from "@/db/dialect";
import type { ItemRow } from "@/db/queries/items";
import { findRevision } from "@/db/queries/revisions";
import type { Caller } from "@/lib/access/caller";
import { canEdit } from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";
import { fitsBodyLimit, title as titleSchema } from "@/lib/contract/fields";
import type { MergeRequest } from "@/lib/contract/items";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { Text } from "@/lib/merge";
import type { Workers } from "@/lib/workers/workers";
import { changeItem } from "./change-item";
import type { Denied, Outcome, Stale } from "./outcome";
import { readItem } from "./read";
import { commitItem, type Writer } from "./receipts";

interface Merged {
  kind: "merged";
  current: ItemRow;
  text: Text;
}

/** Merges the caller's text with what is current, and writes nothing. */
export async function previewMerge(
  db: Db,
  workers: Workers,
  caller: Caller,
  ref: ItemRef,
  request: MergeRequest,
): Promise<Merged | Stale | Denied> {
  const current = await readItem(db, caller, ref);
  if (!current) return { kind: "missing" };
  if (!canEdit(caller, current)) return { kind: "forbidden" };
  const base = request.base_version <= current.version && (await findRevision(db, ref, request.base_version));
  if (!base) throw invalidField("base_version", `must be a version of this item, which is at ${current.version}`);
  if (current.state === "trashed") {
    return base.version === current.version ? { kind: "in-trash" } : { kind: "stale", current };
  }

  const { text, overlaps } = await workers.merge({
    base: { title: base.title, body: base.body },
    mine: { title: request.title ?? base.title, body: request.body ?? base.body },
    theirs: { title: current.title, body: current.body },
  });
  if (!text) return { kind: "stale", current, overlaps };
  if (!fitsBodyLimit(text.body)) throw new Refusal("too-large", "The merged body would be over 5 MiB. Shorten yours.");
  if (titleSchema.safeParse(text.title).success) return { kind: "merged", current, text };
  // Two valid titles can merge into one that is blank or too long.
  const overlap = { base: base.title, mine: request.title ?? base.title, theirs: current.title };
  return { kind: "stale", current, overlaps: [{ field: "title", ...overlap }] };
}

export async function saveMerge(writer: Writer, workers: Workers, ref: ItemRef, request: MergeRequest) {
  const { database, caller } = writer;
  const first = await previewMerge(database, workers, caller, ref, request);
  if (first.kind !== "merged") return first;
  return commitItem(writer, async (tx): Promise<Outcome> => {
    const save = ({ current, text }: Merged) =>
      changeItem(tx, caller, ref, { action: "merged", base: [current.version], ...text });
    const outcome = await save(first);
    if (outcome.kind !== "stale") return outcome;
    // It lost a race. Merging again under the write lock cannot lose another.
    const second = await previewMerge(tx, workers, caller, ref, request);
    return second.kind === "merged" ? save(second) : second;
  });
}
