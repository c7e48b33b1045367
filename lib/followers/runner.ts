import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/database";
import { readPosition } from "@/db/queries/followers";
import { Wakeup } from "@/lib/feed/wakeup";
import type { Follower } from "./follower";
import type { Steps } from "./steps";

/** Saves within this time share one batch. It doubles with each failure in a row. */
const delayMilliseconds = 500;

/** The longest back-off, and how long a change waits if the process that wrote it does not follow it. */
const longestWaitMilliseconds = 15_000;

/** Decides, on the main thread, when one follower's steps run: a moment behind the saves, or at once for `catchUp`. */
export class FollowerRunner {
  private readonly wakeup = new Wakeup();
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;
  private lastStep: Promise<unknown> = Promise.resolve();
  private batch: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly follower: Follower,
    /** On a connection of their own. */
    private readonly steps: Steps,
    private readonly onError: (error: unknown) => void,
  ) {
    database.onCommit(() => this.wakeup.wake());
    this.running = this.run();
  }

  /** Resolves once the follower has stored every change acknowledged so far, by any process. */
  async catchUp() {
    if (this.follower.isNeeded && !(await this.follower.isNeeded(this.database))) return;
    const position = () => readPosition(this.database, this.follower.name);
    let { cursor, head } = await position();
    while (cursor < head) {
      this.batch ??= this.enqueue(async () => {
        if (await this.steps.prepare()) await this.database.inTurn(this.steps.commit);
      }).finally(() => {
        this.batch = undefined;
      });
      await this.batch;
      ({ cursor } = await position());
    }
  }

  /** Lets the current step finish. What is left is in the change log, for the next start. */
  async close() {
    this.closing.abort(new Error("The server is shutting down."));
    this.wakeup.wake();
    await Promise.all([this.running, this.lastStep]);
  }

  private async run() {
    const { signal } = this.closing;
    let failures = 0;
    while (!signal.aborted) {
      try {
        const delay = Math.min(delayMilliseconds * 2 ** failures, longestWaitMilliseconds);
        await sleep(delay, undefined, { signal, ref: false });
        await this.catchUp();
        const isDone = await this.keepUp();
        failures = 0;
        if (isDone && !signal.aborted) await this.wakeup.sleep(longestWaitMilliseconds);
      } catch (error) {
        failures++;
        if (!signal.aborted) this.onError(error);
      }
    }
  }

  /** False if the upkeep is blocked for now. */
  private async keepUp() {
    while (await this.follower.upkeep?.isDue(this.database)) {
      const progressed = await this.enqueue(async () => {
        // Also starts the thread, which saves must not wait for.
        if (await this.steps.prepare()) await this.database.inTurn(this.steps.commit);
        return this.database.alone(this.steps.upkeep);
      });
      if (!progressed) return false;
    }
    return true;
  }

  private enqueue<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.lastStep.then(() => {
      this.closing.signal.throwIfAborted();
      return step();
    });
    this.lastStep = result.catch(() => {});
    return result;
  }
}
