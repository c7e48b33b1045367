import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { deletePresence, listAllPresence, listPresence, upsertPresence } from "@/db/queries/presence";
import { flagOf } from "@/db/schema";
import { fromNow } from "@/db/time";
import { type Caller, callerKey, localCaller } from "@/lib/access/caller";
import { canEdit } from "@/lib/access/policy";
import { permittedHead } from "@/lib/content/permitted";
import type { ItemRef } from "@/lib/contract/collections";
import type { Visitor } from "@/lib/contract/feed";
import { limits } from "@/lib/contract/limits";

async function visitorsOf(db: Db, ref: ItemRef): Promise<Visitor[]> {
  return (await listPresence(db, ref)).map(({ editor, caller, name, unsaved }) => ({
    editor,
    user_id: caller === callerKey(localCaller) ? null : caller,
    name,
    unsaved: unsaved === 1,
  }));
}

export async function getVisitors(db: Db, caller: Caller, ref: ItemRef) {
  await permittedHead(db, caller, ref, "read");
  return visitorsOf(db, ref);
}

export async function announce(database: Database, caller: Caller, ref: ItemRef, editor: string, unsaved: boolean) {
  const item = await permittedHead(database, caller, ref, "read");
  await database.writeUnnumbered((tx) =>
    upsertPresence(tx, ref, {
      editor,
      caller: callerKey(caller),
      name: caller.name,
      unsaved: flagOf(unsaved && canEdit(caller, item)),
      expires_at: fromNow(limits.presenceSeconds * 1000),
    }),
  );
  return visitorsOf(database, ref);
}

export async function leave(database: Database, caller: Caller, ref: ItemRef, editor: string) {
  await database.writeUnnumbered((tx) => deletePresence(tx, ref, callerKey(caller), editor));
  return getVisitors(database, caller, ref);
}

/** Finds the items whose visitors came, went, lapsed or began to type, on any server, since the last call. */
export class PresenceWatcher {
  private seen = new Map<number, { ref: ItemRef; visitors: string }>();

  constructor(private readonly db: Db) {}

  async changedItems(): Promise<{ key: number; ref: ItemRef }[]> {
    const now: typeof this.seen = new Map();
    for (const { key, collection, id, ...visitor } of await listAllPresence(this.db)) {
      const ref = { collection, id };
      now.set(key, { ref, visitors: (now.get(key)?.visitors ?? "") + JSON.stringify(visitor) });
    }
    const before = this.seen;
    this.seen = now;
    return [...new Map([...before, ...now])]
      .filter(([key]) => before.get(key)?.visitors !== now.get(key)?.visitors)
      .map(([key, { ref }]) => ({ key, ref }));
  }
}
