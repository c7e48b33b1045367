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
import { folderOf } from "@/lib/paths";
import type { Workers } from "@/lib/workers/workers";
import type { Denied, Stale } from "../outcome";
import { askedPath, pathAtVersion } from "../paths/history";
import { readItem } from "../permitted";
import type { Writer } from "../writing/receipts";
import { raceToSave } from "./merge-race";

interface Merged {
  kind: "merged";
  current: ItemRow;
  text: Text;
  move?: Pick<MergeRequest, "path" | "folder">;
}

export interface Mergeable {
  kind: "mergeable";
  base: Text;
  mine: Text;
  current: ItemRow;
}

export const titleAndBody = ({ title, body }: Text): Text => ({ title, body });

export async function readSides(
  db: Db,
  caller: Caller,
  ref: ItemRef,
  request: MergeRequest,
): Promise<Mergeable | Stale | Denied> {
  const current = await readItem(db, caller, ref);
  if (!current) return { kind: "missing" };
  if (!canEdit(caller, current)) return { kind: "forbidden" };
  const base = request.base_version <= current.version && (await findRevision(db, ref, request.base_version));
  if (!base) throw invalidField("base_version", `must be a version of this item, which is at ${current.version}`);
  if (current.state === "trashed") {
    return base.version === current.version ? { kind: "in-trash" } : { kind: "stale", current };
  }
  const mine = { title: request.title ?? base.title, body: request.body ?? base.body };
  return { kind: "mergeable", base: titleAndBody(base), mine, current };
}

export async function mergeSides(workers: Workers, { base, mine, current }: Mergeable): Promise<Merged | Stale> {
  const { text, overlaps } = await workers.merge({ base, mine, theirs: titleAndBody(current) });
  if (!text) return { kind: "stale", current, overlaps };
  if (!fitsBodyLimit(text.body)) throw new Refusal("too-large", "The merged body would be over 5 MiB. Shorten yours.");
  if (titleSchema.safeParse(text.title).success) return { kind: "merged", current, text };
  // Two valid titles can merge into one that is blank or too long.
  const overlap = { base: base.title, mine: mine.title, theirs: current.title };
  return { kind: "stale", current, overlaps: [{ field: "title", ...overlap }] };
}

/** The move that a merge asks for. Undefined if the item has gone somewhere else since its base. */
async function moveOf(db: Db, caller: Caller, current: ItemRow, request: MergeRequest) {
  if (request.path === undefined && request.folder === undefined) return {};
  const base = await pathAtVersion(db, caller, current, request.base_version);
  const path = request.path === base ? undefined : await askedPath(db, caller, current, request);
  const folder = [base, current.path].some((known) => folderOf(known) === request.folder) ? undefined : request.folder;
  if (path !== undefined && base !== current.path) return undefined;
  if (folder !== undefined && folderOf(base) !== folderOf(current.path)) return undefined;
  return { path, folder };
}

/** Merges the caller's text with what is current, and writes nothing. */
export async function previewMerge(
  db: Db,
  workers: Workers,
  caller: Caller,
  ref: ItemRef,
  request: MergeRequest,
): Promise<Merged | Stale | Denied> {
  const sides = await readSides(db, caller, ref, request);
  if (sides.kind !== "mergeable") return sides;
  const move = await moveOf(db, caller, sides.current, request);
  const merge = await mergeSides(workers, sides);
  if (merge.kind !== "merged") return merge;
  return move ? { ...merge, move } : { kind: "stale", current: sides.current };
}

export function saveMerge(writer: Writer, workers: Workers, ref: ItemRef, request: MergeRequest) {
  return raceToSave(writer, ref, async () => {
    const merge = await previewMerge(writer.database, workers, writer.caller, ref, request);
    if (merge.kind !== "merged") return merge;
    const { current, text, move } = merge;
    return { action: "merged", base: [current.version], ...text, ...move, provenance: { message: request.message } };
  });
}
