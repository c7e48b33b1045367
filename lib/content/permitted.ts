import type { Db } from "@/db/dialect";
import { findHead, findItem, findStanding, type ItemRow } from "@/db/queries/items";
import { findPublication } from "@/db/queries/publications";
import type { Caller } from "@/lib/access/caller";
import { forbidden } from "@/lib/access/permissions";
import {
  canEdit,
  canErase,
  canPublish,
  canRead,
  canReview,
  canShare,
  canWithdraw,
  type Guarded,
  isUnrestricted,
  overseesPublicPages,
} from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";
import type { ItemPermission } from "@/lib/contract/endpoints/endpoint";
import { Refusal } from "@/lib/contract/refusal";
import { itemInTrash, missingItem } from "./refusals";

const ifReadable = <Row extends Guarded>(caller: Caller, row: Row | undefined) =>
  row && canRead(caller, row) ? row : undefined;

/** An item, in the trash or not, if the caller may read it. */
export const readItem = async (db: Db, caller: Caller, ref: ItemRef) =>
  ifReadable(caller, await findItem(db, ref, caller.userId));

interface Rule {
  allows?(caller: Caller, item: Guarded): boolean;
  /** Tells someone who is refused who may. */
  advice?: string;
  /** Whoever oversees the public pages finds a published article, even one that they may not read. */
  overseen?: true;
  /** A publication is found by its article's id, which a document may have too. */
  articlesOnly?: true;
}

const rules: Record<ItemPermission, Rule> = {
  read: {},
  pin: { allows: isUnrestricted },
  review: { allows: canReview },
  edit: { allows: canEdit },
  erase: { allows: canErase, advice: "Only an admin, or the owner of a private item, may delete forever." },
  share: { allows: canShare, advice: "Only its owner may change who sees this." },
  publish: { allows: canPublish, articlesOnly: true, advice: "Only its owner may publish a private article." },
  "read-publication": { articlesOnly: true, overseen: true },
  withdraw: { allows: canWithdraw, articlesOnly: true, overseen: true },
};

const overseesPage = async (db: Db, caller: Caller, { id }: ItemRef) =>
  overseesPublicPages(caller) && (await findPublication(db, id)).version !== null;

/** Reads an item with `find`, in the trash or not. Refuses with 404 if it is hidden, and otherwise with 403. */
const permitted =
  <Row extends Guarded>(find: (db: Db, ref: ItemRef, userId: string | null) => Promise<Row | undefined>) =>
  async (db: Db, caller: Caller, ref: ItemRef, permission: ItemPermission): Promise<Row> => {
    const { allows, advice, overseen, articlesOnly } = rules[permission];
    if (articlesOnly && ref.collection !== "articles") throw new Refusal("not-found", "Only articles are published.");
    const found = await find(db, ref, caller.userId);
    const head = overseen && (await overseesPage(db, caller, ref)) ? found : ifReadable(caller, found);
    if (!head) throw missingItem(ref.collection);
    if (allows && !allows(caller, head)) throw forbidden(caller, advice);
    return head;
  };

export const permittedHead = permitted(findHead);

export const permittedStanding = permitted(findStanding);

/** An item with its body, in the trash or not, or a 404. */
export async function readableItem(db: Db, caller: Caller, ref: ItemRef): Promise<ItemRow> {
  const item = ifReadable(caller, await findItem(db, ref, caller.userId));
  if (!item) throw missingItem(ref.collection);
  return item;
}

export function outsideTrash<Row extends Pick<ItemRow, "state">>({ collection }: ItemRef, row: Row): Row {
  if (row.state !== "live") throw itemInTrash(collection);
  return row;
}
