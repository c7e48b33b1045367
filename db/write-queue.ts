import { setImmediate as nextTurn } from "node:timers/promises";
import { type Db, type Tx, transact } from "./dialect";
import { checkHolds, isItemHeld, untilFree } from "./holds";

interface Job {
  work(tx: Tx): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const largestGroup = 128;

/** A group stops taking jobs after this long, so that a run of large writes does not keep the lock from others. */
const longestGroupMilliseconds = 100;

/** Commits the writes that are waiting together, so that they share one lock and one flush to disk. */
export class WriteQueue {
  private readonly waiting: Job[] = [];
  private running: Promise<void> | undefined;

  constructor(
    private readonly db: Db,
    private readonly onCommit: () => void,
  ) {}

  /**
   * Resolves once `work` is durable; if it throws, nothing of it is kept. It may run again when a job of its group
   * fails or its item is held, so it must have no effect outside the transaction.
   */
  async add<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await new Promise<Result>((resolve, reject) => {
          this.waiting.push({ work, resolve, reject });
          this.running ??= this.run();
        });
      } catch (error) {
        if (!isItemHeld(error)) throw error;
        await untilFree(this.db, error.itemKey);
      }
    }
  }

  async drained(): Promise<void> {
    await this.running;
  }

  private async run() {
    while (this.waiting.length > 0) {
      // Requests that arrived together get to join the group.
      await nextTurn();
      await this.commitFrom(this.waiting);
    }
    this.running = undefined;
  }

  /** Takes one group off the front of `jobs`, and settles it or puts it back. */
  private async commitFrom(jobs: Job[]): Promise<void> {
    const group: Job[] = [];
    const results: unknown[] = [];
    try {
      await transact(this.db, async (tx) => {
        const deadline = performance.now() + longestGroupMilliseconds;
        do {
          const job = jobs.shift() as Job;
          group.push(job);
          results.push(await job.work(tx));
        } while (jobs.length > 0 && group.length < largestGroup && performance.now() < deadline);
        await checkHolds(tx);
      });
    } catch (error) {
      if (group.length === 0) return rejectAll(jobs.splice(0), error);
      if (group.length > 1 && results.length < group.length) {
        // The failure may rest on what the jobs before it wrote. They commit first, and it gets another turn.
        jobs.unshift(...group.splice(-1));
        while (group.length > 0) await this.commitFrom(group);
      } else if (group.length > 1 && (this.db.dialect.failedCommitWroteNothing || isItemHeld(error))) {
        // A nearly full disk may have room for all but one, and a hold may be in the way of only one.
        for (const job of group) await this.commitFrom([job]);
      } else rejectAll(group, error);
      return;
    }
    for (const [index, job] of group.entries()) job.resolve(results[index]);
    this.onCommit();
  }
}

function rejectAll(jobs: Job[], error: unknown) {
  for (const job of jobs) job.reject(error);
}
