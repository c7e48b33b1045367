import { setImmediate as nextTurn } from "node:timers/promises";
import { type Db, type Tx, transact, transactBriskly } from "./dialect";
import { isCutOff, isUnavailable } from "./errors";
import { isItemHeld, untilFree } from "./holds";
import { commitSaves } from "./postgres/saves";
import { SaveLine } from "./save-line";
import type { Save } from "./saves";

interface Job {
  work(tx: Tx): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Tells a job's caller how it went. */
type Answer = () => void;

const largestGroup = 128;

/** A group stops taking jobs after this long, so that a run of large writes does not keep the lock from others. */
const longestGroupMilliseconds = 100;

/** Commits the writes that are waiting together, so that they share one lock and one flush to disk. */
export class WriteQueue {
  private readonly waiting: Job[] = [];
  private readonly saves = new SaveLine((saves) => commitSaves(this.db, saves));
  private running: Promise<void> | undefined;

  constructor(
    private readonly db: Db,
    private readonly onCommit: () => void,
  ) {}

  /**
   * Resolves once `work` is durable; if it throws, nothing of it is kept. It runs again if its item is held or the
   * database drops its group's transaction, so it must have no effect outside the transaction.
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

  /** For PostgreSQL. Saves take turns with the other writes, so a long one of this server's does not time them out. */
  addSave(save: Save): Promise<boolean> {
    const isSaved = this.saves.add(save);
    this.running ??= this.run();
    return isSaved;
  }

  async drained(): Promise<void> {
    await this.running;
  }

  private async run() {
    while (this.waiting.length + this.saves.length > 0) {
      // Requests that arrived together get to join the group.
      await nextTurn();
      if (this.saves.length > 0) await this.saves.commitGroup().then(this.onCommit, (error) => this.giveUp(error));
      if (this.waiting.length > 0) await this.commitFrom(this.waiting);
    }
    this.running = undefined;
  }

  /** When the lock cannot be had, those in line have waited for it long enough too. */
  private giveUp(error: unknown) {
    if (!isUnavailable(error) || error.reason !== "locked") return;
    rejectAll(this.waiting.splice(0), error);
    this.saves.rejectAll(error);
  }

  /** Takes one group off the front of `jobs`, and settles it or puts it back. */
  private async commitFrom(jobs: Job[], inTransaction = transactBriskly): Promise<void> {
    const group: Job[] = [];
    const answers: Answer[] = [];
    try {
      await inTransaction(this.db, async (tx) => {
        const deadline = performance.now() + longestGroupMilliseconds;
        do {
          const job = jobs.shift() as Job;
          group.push(job);
          answers.push(await runJob(tx, job, answers.length));
        } while (jobs.length > 0 && group.length < largestGroup && performance.now() < deadline);
      });
    } catch (error) {
      if (group.length === 0) {
        rejectAll(jobs.splice(0), error);
        return this.giveUp(error);
      }
      if (isCutOff(error) && inTransaction === transactBriskly) {
        // This server was only slow, since it is here to hear of it.
        while (group.length > 0) await this.commitFrom(group, transact);
      } else if (group.length > 1 && answers.length < group.length) {
        // The last job took the transaction with it. The others commit first, and it gets another turn.
        jobs.unshift(...group.splice(-1));
        while (group.length > 0) await this.commitFrom(group);
      } else if (group.length > 1 && this.db.dialect.failedCommitWroteNothing) {
        // A nearly full disk may have room for all but one.
        for (const job of group) await this.commitFrom([job]);
      } else rejectAll(group, error);
      return;
    }
    // A refusal waits for the commit too, since it may rest on what the jobs before it wrote.
    for (const answer of answers) answer();
    this.onCommit();
  }
}

/** Throws if the transaction must end. The first job of a group needs no savepoint, having nothing to spare. */
async function runJob(tx: Tx, job: Job, place: number): Promise<Answer> {
  if (place > 0) await tx.dialect.runScript(tx, place > 1 ? ["release job", "savepoint job"] : ["savepoint job"]);
  try {
    const result = await job.work(tx);
    return () => job.resolve(result);
  } catch (error) {
    if (place === 0 || (isUnavailable(error) && error.reason === "down")) throw error;
    // SQLite drops the whole transaction after some errors, and this then fails.
    await tx.dialect.runScript(tx, ["rollback to job"]);
    return () => job.reject(error);
  }
}

function rejectAll(jobs: Job[], error: unknown) {
  for (const job of jobs) job.reject(error);
}
