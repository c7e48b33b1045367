import type { Db, Tx } from "@/db/dialect";
import { listReaders, recordAccessChanges } from "@/db/queries/access-changes";
import { insertChange, lastChangeSeq } from "@/db/queries/changes";
import { handOverItems, listHandovers } from "@/db/queries/handovers";
import { findHead, type ItemHead } from "@/db/queries/items";
import { deletePresence } from "@/db/queries/presence";
import { listShares, replaceShares, updateVisibility } from "@/db/queries/sharing";
import { findPerson, listPeople } from "@/db/queries/users";
import type { Caller } from "@/lib/access/caller";
import { abilitiesOf, canManageItems } from "@/lib/access/policy";
import { etagOf, type ItemRef } from "@/lib/contract/collections";
import { invalidField } from "@/lib/contract/refusal";
import type { Sharing, SharingRequest } from "@/lib/contract/sharing";
import { followVisibility } from "../paths/visibility";
import { permittedHead } from "../permitted";
import { staleSetting } from "../refusals";
import { type BaseVersions, tagsAdmit } from "../writing/precondition";
import { commitSetting, type Writer } from "../writing/receipts";

async function describeSharing(db: Db, caller: Caller, ref: ItemRef, item: ItemHead): Promise<Sharing> {
  const owner = item.owner_id === null ? undefined : await findPerson(db, { id: item.owner_id });
  return {
    visibility: item.visibility,
    owner: owner ? { id: owner.id, name: owner.name } : null,
    people: await listShares(db, item.key),
    handovers: await listHandovers(db, ref),
    etag: etagOf(item.sharing_version, "s"),
    can: abilitiesOf(caller, ref.collection, item),
  };
}

/** Undefined, with nothing written, if the sharing has changed since `item` was read. */
async function changeSharing(tx: Tx, caller: Caller, ref: ItemRef, item: ItemHead, request: SharingRequest) {
  const people = await listPeople(tx);
  const everyone = people.map(({ id }) => id);
  const stranger = request.people?.findIndex(({ id }) => !everyone.includes(id)) ?? -1;
  if (stranger >= 0) throw invalidField(`people.${stranger}.id`, "must be an id from GET /people");

  const visibility = request.visibility ?? item.visibility;
  const readers = await listReaders(tx, item.key);
  if (!(await updateVisibility(tx, item, visibility))) return undefined;
  const grants = request.people?.filter(({ id }) => id !== item.owner_id);
  if (grants) await replaceShares(tx, item.key, new Map(grants.map(({ id, access }) => [id, access])));

  // Only its owner manages a private item, so an admin who closes a leaver's item takes it on.
  const owner = people.find(({ id }) => id === item.owner_id);
  const heir = visibility === "private" && owner && !canManageItems(owner) && caller.userId;
  if (heir) {
    const record = { handed_at: new Date().toISOString(), from_id: owner.id, to_id: heir, by_id: heir };
    await handOverItems(tx, record, { key: item.key });
  } else await insertChange(tx, item, { action: "sharing-changed", by: caller });

  const seq = await lastChangeSeq(tx);
  const shutOut = await recordAccessChanges(tx, seq, item.key, readers);
  for (const userId of shutOut) await deletePresence(tx, ref, userId);
  const changed = (await findHead(tx, ref, caller.userId)) as ItemHead;
  if (visibility !== item.visibility) await followVisibility(tx, caller, ref, changed, seq);
  return describeSharing(tx, caller, ref, changed);
}

export const getSharing = async (db: Db, caller: Caller, ref: ItemRef) =>
  describeSharing(db, caller, ref, await permittedHead(db, caller, ref, "read"));

export function shareItem(writer: Writer, ref: ItemRef, ifMatch: BaseVersions, request: SharingRequest) {
  const { caller } = writer;
  return commitSetting(writer, async (tx) => {
    for (;;) {
      const item = await permittedHead(tx, caller, ref, "share");
      if (!tagsAdmit(caller, ifMatch, item.sharing_version))
        throw staleSetting(await describeSharing(tx, caller, ref, item));
      const sharing = await changeSharing(tx, caller, ref, item, request);
      if (sharing) return sharing;
    }
  });
}
