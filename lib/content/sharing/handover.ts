import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { countHoldings, handOverItems, listHandovers } from "@/db/queries/handovers";
import { findPerson } from "@/db/queries/users";
import type { Caller } from "@/lib/access/caller";
import { personWithId } from "@/lib/access/people";
import { signedInAdmin } from "@/lib/access/permissions";
import { canManageItems } from "@/lib/access/policy";
import type { Handover, HandoverRequest } from "@/lib/contract/handovers";
import { invalidField, Refusal } from "@/lib/contract/refusal";

/** Finds a new owner for the items of someone who can no longer look after them. */
export async function handOver(database: Database, caller: Caller, ownerId: string, request: HandoverRequest) {
  const adminId = signedInAdmin(caller);
  return database.write(async (tx): Promise<Handover> => {
    const from = await personWithId(tx, ownerId);
    if (canManageItems(from)) {
      throw new Refusal(
        "conflict",
        `${from.name} still manages their items. Deactivate them or make them a viewer first.`,
      );
    }
    const to = await findPerson(tx, { id: request.to });
    if (!to || !canManageItems(to)) throw invalidField("to", "must be an active editor or admin");
    const record = { handed_at: new Date().toISOString(), from_id: from.id, to_id: to.id, by_id: adminId };
    const items = await handOverItems(tx, record, { personal: request.personal ?? false });
    const by = await personWithId(tx, adminId);
    return { from: from.name, to: to.name, by: by.name, handed_at: record.handed_at, items };
  });
}

export async function getHoldings(db: Db, caller: Caller, ownerId: string) {
  signedInAdmin(caller);
  return countHoldings(db, (await personWithId(db, ownerId)).id);
}

export async function getHandovers(db: Db, caller: Caller) {
  signedInAdmin(caller);
  return listHandovers(db);
}
