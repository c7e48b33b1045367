import type { Db } from "@/db/dialect";
import { listChanges } from "@/db/queries/changes";
import { advanceCursor, readPosition } from "@/db/queries/followers";
import type { Follower } from "./follower";

/** Short batches keep saves waiting least, but must grow if a follower is to keep up with an import. */
const batchLength = (behind: number) => Math.min(2000, Math.max(250, Math.ceil(behind / 4)));

/** A follower's work, cut so that only `commit` and `upkeep` write. Call one at a time. */
export function stepsOf(db: Db, follower: Follower) {
  let commitPrepared: (() => Promise<void>) | undefined;
  return {
    /** False if the follower has had every change. */
    async prepare(): Promise<boolean> {
      commitPrepared = undefined;
      const { cursor, head } = await readPosition(db, follower.name);
      if (cursor >= head) return false;
      const { changes, end } = await listChanges(db, { after: cursor, upTo: head, limit: batchLength(head - cursor) });
      const batch = await follower.prepare(db, changes);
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
