import type { Db } from "@/db/dialect";
import { listAudiences } from "@/db/queries/sharing";
import type { Caller } from "@/lib/access/caller";
import { canRead, type Guarded } from "@/lib/access/policy";
import type { Grant } from "@/lib/contract/sharing";

export type Audience = (caller: Caller, itemKey: number) => boolean;

/** Who may hear of `items`, read once for any number of listeners. */
export async function audienceOf(db: Db, items: { key: number }[]): Promise<Audience> {
  const known = new Map<number, Omit<Guarded, "grant"> & { grants: Map<string | null, Grant> }>();
  const keys = [...new Set(items.map(({ key }) => key))];
  for (const { key, owner_id, visibility, user_id, access } of keys.length > 0 ? await listAudiences(db, keys) : []) {
    const entry = known.get(key) ?? { owner_id, visibility, grants: new Map() };
    if (access) entry.grants.set(user_id, access);
    known.set(key, entry);
  }
  return (caller, itemKey) => {
    const entry = known.get(itemKey);
    return entry !== undefined && canRead(caller, { ...entry, grant: entry.grants.get(caller.userId) ?? null });
  };
}
