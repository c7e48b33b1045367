import type { Db } from "@/db/dialect";
import { listAudiences } from "@/db/queries/sharing";
import type { Caller } from "@/lib/access/caller";
import { canRead, type Guarded } from "@/lib/access/policy";
import { collections, type ItemRef, pathOf } from "@/lib/contract/collections";
import type { Grant } from "@/lib/contract/sharing";

export type Audience = (caller: Caller, item: ItemRef) => boolean;

/** Who may hear of `items`, read once for any number of listeners. */
export async function audienceOf(db: Db, items: ItemRef[]): Promise<Audience> {
  const known = new Map<string, Omit<Guarded, "grant"> & { grants: Map<string | null, Grant> }>();
  for (const collection of collections) {
    const ids = [...new Set(items.filter((item) => item.collection === collection).map(({ id }) => id))];
    if (ids.length === 0) continue;
    for (const { id, owner_id, visibility, user_id, access } of await listAudiences(db, collection, ids)) {
      const key = pathOf({ collection, id });
      const entry = known.get(key) ?? { owner_id, visibility, grants: new Map() };
      if (access) entry.grants.set(user_id, access);
      known.set(key, entry);
    }
  }
  return (caller, item) => {
    const entry = known.get(pathOf(item));
    return entry !== undefined && canRead(caller, { ...entry, grant: entry.grants.get(caller.userId) ?? null });
  };
}
