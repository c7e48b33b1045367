import type { Database } from "@/db/database";
import { handOverItems } from "@/db/queries/handovers";
import { findPerson } from "@/db/queries/users";
import { personWithId } from "@/lib/access/people";
import { canManageItems } from "@/lib/access/policy";
import type { Handover, HandoverRequest } from "@/lib/contract/handovers";
import { invalidField, Refusal } from "@/lib/contract/refusal";

/** Finds a new owner for the items of someone who can no longer look after them. */
export function handOver(database: Database, adminId: string, ownerId: string, request: HandoverRequest) {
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
