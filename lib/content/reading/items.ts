import type { Db } from "@/db/dialect";
import { listItems } from "@/db/queries/items";
import { findRevision, listRevisions } from "@/db/queries/revisions";
import type { Caller } from "@/lib/access/caller";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { PageQuery } from "@/lib/contract/fields";
import { toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import { outsideTrash, permittedHead, readableItem } from "../permitted";
import { presentItem, presentSummary } from "../presenters";

export const getItem = async (db: Db, caller: Caller, ref: ItemRef) =>
  presentItem(outsideTrash(ref, await readableItem(db, caller, ref)));

export async function getItems(db: Db, caller: Caller, collection: Collection, page: PageQuery & { trashed: boolean }) {
  const rows = await listItems(db, collection, page.trashed ? "trashed" : "live", caller.userId, page);
  return toPage(rows, page.limit, (row) => row.change_seq, presentSummary);
}

export async function getVersions(db: Db, caller: Caller, ref: ItemRef, page: PageQuery) {
  await permittedHead(db, caller, ref, "read");
  return toPage(
    await listRevisions(db, ref, page),
    page.limit,
    (row) => row.version,
    (row) => row,
  );
}

export async function getVersion(db: Db, caller: Caller, ref: ItemRef, version: number) {
  const head = await permittedHead(db, caller, ref, "read");
  const revision = await findRevision(db, ref, version);
  if (!revision) throw new Refusal("not-found", `There is no such version. The latest is ${head.version}.`);
  return revision;
}
