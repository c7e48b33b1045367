import { setImmediate as nextTurn } from "node:timers/promises";
import type { Db, Tx } from "./dialect";
import { isUnavailable } from "./errors";
import { isItemHeld, untilFree } from "./holds";
import { JobLine } from "./job-line";
import { commitSaves } from "./postgres/saves";
import { SaveLine } from "./save-line";
import type { Save } from "./saves";

export interface QueueListener {
  onCommit(): void;
  /** The database refused a group of saves, which are now made one by one under the lock. */
  onSavesRefused(error: unknown): void;
}

/**
 * Commits the writes that are waiting together, so that they share one lock and one flush to disk. Those that need the
 * same lock take turns here, so that a long write of this server's does not time out its others.
 */
export class WriteQueue {
  private readonly jobs: JobLine;
  private readonly unnumbered: JobLine;
  private readonly saves: SaveLine;
  private runningJobs: Promise<void> | undefined;
  private runningSaves: Promise<void> | undefined;
  private lastTurn = Promise.resolve();

  constructor(
    private readonly db: Db,
    private readonly listener: QueueListener,
  ) {
    const { dialect } = db;
    const { onCommit } = listener;
    this.jobs = new JobLine(db, onCommit, (error) => giveUp(error, this.unnumbered, this.saves));
    this.unnumbered = dialect.unnumbered
      ? new JobLine({ sql: dialect.unnumbered, dialect }, onCommit, (error) => giveUp(error, this.jobs))
      : this.jobs;
    this.saves = new SaveLine((saves) => commitSaves(db, saves, listener.onSavesRefused));
  }

  /**
   * Resolves once `work` is durable; if it throws, nothing of it is kept. It runs again if its item is held or the
   * database drops its group's transaction, so it must have no effect outside the transaction.
   */
  async add<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await this.join(this.jobs, work);
      } catch (error) {
        if (!isItemHeld(error)) throw error;
        await untilFree(this.db, error.itemKey);
      }
    }
  }

  addUnnumbered<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    return this.join(this.unnumbered, work);
  }

  /** For PostgreSQL. */
  addSave(save: Save): Promise<boolean> {
    const isSaved = this.saves.add(save);
    this.runningSaves ??= this.runSaves();
    return isSaved;
  }

  async drained(): Promise<void> {
    while (this.runningJobs || this.runningSaves) await (this.runningJobs ?? this.runningSaves);
  }

  private join<Result>(line: JobLine, work: (tx: Tx) => Promise<Result>) {
    const result = line.add(work);
    this.runningJobs ??= this.runJobs();
    return result;
  }

  private async runJobs() {
    while (this.jobs.length + this.unnumbered.length > 0) {
      // Requests that arrived together get to join the group.
      await nextTurn();
      if (this.unnumbered !== this.jobs) await this.unnumbered.commitGroup();
      if (this.jobs.length > 0) await this.atWriteLock(() => this.jobs.commitGroup());
    }
    this.runningJobs = undefined;
  }

  private async runSaves() {
    while (this.saves.length > 0) {
      await nextTurn();
      await this.atWriteLock(() =>
        this.saves.commitGroup().then(this.listener.onCommit, (error) => giveUp(error, this.jobs, this.saves)),
      );
    }
    this.runningSaves = undefined;
  }

  private atWriteLock(commit: () => Promise<void>) {
    this.lastTurn = this.lastTurn.then(commit);
    return this.lastTurn;
  }
}

/** When a lock cannot be had, those in line for it have waited long enough too. */
function giveUp(error: unknown, ...lines: (JobLine | SaveLine)[]) {
  if (isUnavailable(error) && error.reason === "locked") for (const line of lines) line.rejectAll(error);
}
