import type { Db } from "@/db/dialect";
import { listAtPath } from "@/db/paths/lookups";
import { findSummary, listItems } from "@/db/queries/items";
import { findRevision, listRevisions } from "@/db/queries/revisions";
import { withSittings } from "@/db/queries/sittings";
import type { Caller } from "@/lib/access/caller";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { HistoryEntry, ListQuery, Version, VersionsQuery } from "@/lib/contract/items";
import { onlyPage, toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import { withMoves } from "../paths/history";
import { outsideTrash, permittedHead, readableItem } from "../permitted";
import { presentItem, presentSummary } from "../presenters";

export const getItem = async (db: Db, caller: Caller, ref: ItemRef) =>
  presentItem(outsideTrash(ref, await readableItem(db, caller, ref)));

async function itemAt(db: Db, { userId }: Caller, collection: Collection, path: string) {
  for (const { item_key } of await listAtPath(db, { userId }, path)) {
    const row = item_key !== null && (await findSummary(db, item_key));
    if (row && row.collection === collection) return [presentSummary(row)];
  }
  return [];
}

export async function getItems(db: Db, caller: Caller, collection: Collection, page: ListQuery) {
  if (page.path !== undefined && !page.trashed) return onlyPage(await itemAt(db, caller, collection, page.path));
  const rows = await listItems(db, collection, page.trashed ? "trashed" : "live", caller.userId, page);
  return toPage(rows, page.limit, (row) => row.change_seq, presentSummary);
}

export async function getVersions(db: Db, caller: Caller, ref: ItemRef, query: VersionsQuery) {
  await permittedHead(db, caller, ref, "read");
  const revisions = await listRevisions(db, ref, query);
  // That read may have waited in line, and then holds versions from after the first check.
  const head = await permittedHead(db, caller, ref, "read");
  const versions = await withMoves(db, caller, head, revisions);
  return toPage(
    query.grouped ? await withSittings(db, ref, versions) : versions,
    query.limit,
    (row) => row.version,
    (row): HistoryEntry => row,
  );
}

export async function getVersion(db: Db, caller: Caller, ref: ItemRef, version: number) {
  const head = await permittedHead(db, caller, ref, "read");
  // A later version may have been written after the caller was shut out.
  const revision = version <= head.version && (await findRevision(db, ref, version));
  if (!revision) throw new Refusal("not-found", `There is no such version. The latest is ${head.version}.`);
  return (await withMoves(db, caller, head, [revision]))[0] as Version;
}
