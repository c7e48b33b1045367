import type { Tx } from "@/db/dialect";
import { eraseLinks } from "@/db/links/records";
import { eraseLive } from "@/db/live/items";
import { type Placement, tenureInsert, tenureOf } from "@/db/paths/tenures";
import { executeTogether } from "@/db/prepared";
import { changeInsert, insertChange } from "@/db/queries/changes";
import { deleteImports } from "@/db/queries/imports";
import type { ItemRow } from "@/db/queries/items";
import { deletePins } from "@/db/queries/pins";
import { clearPublication } from "@/db/queries/publications";
import { deleteRevisions, revisionInsert } from "@/db/queries/revisions";
import { eraseReview } from "@/db/review/erase";
import { eraseEntry } from "@/db/search/entries";
import type { Caller } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { Action, Provenance } from "@/lib/contract/items";
import { eraseAttachments } from "@/lib/files/attachments";
import { pauseIfLong } from "@/lib/workers/pace";

interface Write {
  action: Action | "erased";
  seq: number;
  provenance?: Provenance;
  /** Set if this version gives the item a path. */
  placement?: Placement;
  /** When it happened, if an import dated the item otherwise. */
  at?: string;
}

export const revisionOf = (caller: Caller, item: ItemRow, action: Action, provenance?: Provenance) => ({
  version: item.version,
  title: item.title,
  body: item.body,
  action,
  updated_at: item.updated_at,
  updated_by: item.updated_by,
  author_id: caller.userId,
  token_name: caller.tokenName,
  ...provenance,
});

/** Brings everything that follows an item up to the version just written, in the same transaction. */
export async function recordWrite(
  tx: Tx,
  caller: Caller,
  ref: ItemRef,
  { action, seq, provenance, placement, at }: Write,
  item: ItemRow,
  previous?: ItemRow,
) {
  const { key, version, updated_at } = item;
  const change = { action, by: caller, at: at ?? updated_at, seq };
  if (action === "erased") {
    await deleteRevisions(tx, key);
    await deleteImports(tx, key);
    await eraseLinks(tx, key);
    await deletePins(tx, key);
    await eraseLive(tx, key);
    await eraseReview(tx, key);
    // Other changes reach the search index by way of the change log.
    await eraseEntry(tx, key, seq);
    await insertChange(tx, item, change);
    await eraseAttachments(tx, caller, item);
  } else {
    await pauseIfLong(item.body);
    const revision = { ...revisionOf(caller, item, action, provenance), seq };
    const tenure = placement ? [tenureInsert(tx, tenureOf({ item_key: key }, placement, seq, version))] : [];
    await executeTogether(
      tx,
      revisionInsert(tx, key, revision, previous?.body),
      changeInsert(tx, item, change),
      ...tenure,
    );
  }
  if (action === "trashed" && ref.collection === "articles") await clearPublication(tx, ref.id, "deleted");
}
