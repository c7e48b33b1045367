import type { Db } from "@/db/dialect";
import { listChanges } from "@/db/queries/changes";
import { advanceCursor, readPosition } from "@/db/queries/followers";
import type { Follower } from "./follower";

/** An item that is saved many times within these is dealt with once. */
const mostChanges = 2000;

/** A follower's work, cut so that only `commit` and `upkeep` write. Call one at a time. */
export function stepsOf(db: Db, follower: Follower) {
  let commitPrepared: (() => Promise<void>) | undefined;
  let limit = mostChanges;
  return {
    /** False if the follower has had every change. */
    async prepare(): Promise<boolean> {
      commitPrepared = undefined;
      const { cursor, head } = await readPosition(db, follower.name);
      if (cursor >= head) return false;
      const { changes, end } = await listChanges(db, { after: cursor, upTo: head, limit });
      const batch = await follower.prepare(db, changes, head - cursor);
      // Changes that do not fit are read in vain.
      limit = Math.min(mostChanges, 2 * (batch.upTo === undefined ? limit : batch.upTo - cursor + 1));
      commitPrepared = () =>
        db.dialect.transactAside(db, async (tx) => {
          if (await advanceCursor(tx, follower.name, cursor, batch.upTo ?? end)) await batch.write(tx);
        });
      return true;
    },

    /** Writes nothing if another server got there first. */
    async commit(): Promise<void> {
      const commit = commitPrepared;
      commitPrepared = undefined;
      await commit?.();
    },

    upkeep: async (): Promise<boolean> => (await follower.upkeep?.step(db)) ?? true,
  };
}

export type Steps = ReturnType<typeof stepsOf>;

/** On this thread, for a command that has no requests to answer. */
export async function followToEnd(db: Db, follower: Follower) {
  const steps = stepsOf(db, follower);
  while (await steps.prepare()) await steps.commit();
}
