import { type Db, type Tx, transact, transactBriskly } from "./dialect";
import { isCutOff, isUnavailable } from "./errors";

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

/** The writes that wait to share a transaction on `db`. */
export class JobLine {
  private readonly waiting: Job[] = [];

  constructor(
    private readonly db: Db,
    private readonly onCommit: () => void,
    private readonly onCannotBegin: (error: unknown) => void,
  ) {}

  get length() {
    return this.waiting.length;
  }

  add<Result>(work: (tx: Tx) => Promise<Result>) {
    return new Promise<Result>((resolve, reject) => this.waiting.push({ work, resolve, reject }));
  }

  async commitGroup() {
    if (this.length > 0) await this.commitFrom(this.waiting);
  }

  rejectAll(error: unknown) {
    rejectAll(this.waiting.splice(0), error);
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
        return this.onCannotBegin(error);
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
