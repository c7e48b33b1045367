import type { Db, Tx } from "@/db/dialect";
import type { ItemHead } from "@/db/queries/items";
import { findRevision } from "@/db/queries/revisions";
import type { AuthoredRow } from "@/db/review/tables";
import type { Caller } from "@/lib/access/caller";
import { outsideTrash, permittedHead } from "@/lib/content/permitted";
import { commit, type Writer } from "@/lib/content/writing/receipts";
import type { ItemRef } from "@/lib/contract/collections";
import type { ItemPermission } from "@/lib/contract/endpoints/endpoint";
import type { Authorship } from "@/lib/contract/fields";
import { invalidField } from "@/lib/contract/refusal";

// What comments and suggestions have in common.

export const reviewedItem = async (db: Db, caller: Caller, ref: ItemRef, permission: ItemPermission) =>
  outsideTrash(ref, await permittedHead(db, caller, ref, permission));

/** The version of the item that a request names in `field`. */
export async function namedVersion(db: Db, ref: ItemRef, item: ItemHead, field: string, version: number) {
  const revision = version <= item.version && (await findRevision(db, ref, version));
  if (!revision) throw invalidField(field, `must be a version of this item, which is at ${item.version}`);
  return revision;
}

/** Commits a write to a comment or a suggestion, if the caller may still make it. */
export const commitReview = <Row extends AuthoredRow>(
  writer: Writer,
  ref: ItemRef,
  permission: ItemPermission,
  work: (tx: Tx, item: ItemHead) => Promise<Row>,
) =>
  commit(
    writer,
    async (tx) => work(tx, await reviewedItem(tx, writer.caller, ref, permission)),
    ({ id }) => ({ versions: [], review: id }),
  );

export const writtenBy = (caller: Caller, item: ItemHead): Omit<AuthoredRow, "id" | "seq"> => ({
  item_key: item.key,
  created_at: new Date().toISOString(),
  created_by: caller.name,
  user_id: caller.userId,
  token_id: caller.via === "token" || caller.scope === "suggest" ? caller.credentialId : null,
  token_name: caller.tokenName ?? null,
});

export const authorshipOf = ({ created_at, created_by, user_id, token_name }: AuthoredRow): Authorship => ({
  created_at,
  created_by,
  user_id,
  token_name,
});

export const unlessBlank = (message: string | null | undefined) => (message?.trim() ? message : null);
