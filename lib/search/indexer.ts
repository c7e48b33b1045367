import type { Database } from "@/db/database";
import { engineOf } from "@/db/search/engine";
import { readProgress, scrub } from "@/db/search/entries";
import { indexNextBatch } from "./index-items";

/** Saves within this time share one batch, and an item saved many times in it is indexed once. */
const delayMilliseconds = 500;

/** Follows the change log, a moment behind the saves. A search first waits for it, so nobody sees the lag. */
export class Indexer {
  private timer: NodeJS.Timeout | undefined;
  private batch: Promise<number> | undefined;
  private following: Promise<void> | undefined;
  private isClosed = false;
  /** True at first, since a crash may have come between a scrub and its end. */
  private logHoldsErasedText = true;

  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
  ) {
    database.onCommit(() => this.schedule());
    this.schedule();
  }

  /** Resolves once the index holds every save acknowledged so far, by any process. */
  async catchUp() {
    let { indexed, latest } = await readProgress(this.database);
    while (indexed < latest) {
      if (this.isClosed) throw new Error("The server is shutting down.");
      this.batch ??= engineOf(this.database)
        .exclusively(this.database, indexNextBatch)
        .finally(() => {
          this.batch = undefined;
        });
      indexed = await this.batch;
    }
  }

  /** What is left is in the change log, for the next start. */
  async close() {
    this.isClosed = true;
    clearTimeout(this.timer);
    await Promise.allSettled([this.following, this.batch]);
  }

  private schedule() {
    if (this.isClosed) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.following) return this.schedule();
      this.following = this.follow()
        .catch((error) => void (this.isClosed || this.onError(error)))
        .finally(() => {
          this.following = undefined;
        });
    }, delayMilliseconds).unref();
  }

  private async follow() {
    await this.catchUp();
    while (!this.isClosed && (await readProgress(this.database)).scrubbing) {
      await engineOf(this.database).exclusively(this.database, (tx) => scrub(tx, "next"));
      this.logHoldsErasedText = true;
    }
    if (this.isClosed || !this.logHoldsErasedText) return;
    if (await engineOf(this.database).emptyLog(this.database)) this.logHoldsErasedText = false;
    else this.schedule();
  }
}
