import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Database } from "../database";

/** A page that many commits touch is then copied into the database once. */
const pagesAtOnce = 8000;

const pauseMilliseconds = { usual: 200, afterFailure: 15_000 };

async function isDue(database: Database) {
  const { rows } = await sql<{ log: number; checkpointed: number }>`pragma wal_checkpoint(noop)`.execute(database.sql);
  return rows.some(({ log, checkpointed }) => log - checkpointed >= pagesAtOnce);
}

/**
 * Keeps a server's write-ahead log short. Left to SQLite, copying it into the database would be part of someone's
 * commit, on the thread that answers requests. `checkpoint` runs `checkpoint-task.ts` on another.
 */
export function startCheckpoints(
  database: Database,
  checkpoint: () => Promise<void>,
  onError: (error: unknown) => void,
) {
  const closing = new AbortController();
  const { signal } = closing;

  async function run() {
    for (let pause = pauseMilliseconds.usual; !signal.aborted; ) {
      try {
        await sleep(pause, undefined, { signal, ref: false });
        pause = pauseMilliseconds.usual;
        if (!(await isDue(database))) continue;
        await checkpoint();
        // The log starts over only once all of it is copied, so saves wait for the little that came meanwhile.
        await database.alone(checkpoint);
      } catch (error) {
        pause = pauseMilliseconds.afterFailure;
        if (!signal.aborted) onError(error);
      }
    }
  }

  const running = run();
  return {
    close() {
      closing.abort();
      return running;
    },
  };
}
