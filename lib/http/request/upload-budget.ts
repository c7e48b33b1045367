import { retryLater } from "@/lib/contract/refusal";

const MiB = 1024 * 1024;

/** A number of bytes that requests take turns to hold. */
class Budget {
  private free: number;
  private readonly waiting = new Set<() => void>();

  constructor(private readonly total: number) {
    this.free = total;
  }

  /** Resolves with the function that gives the room back. More than there is takes all of it. */
  reserve(wanted: number, timeoutMilliseconds: number): Promise<() => void> {
    const bytes = Math.min(wanted, this.total);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.delete(tryToEnter);
        reject(retryLater("unavailable", "The server is busy with other large requests. Send yours again.", 5));
      }, timeoutMilliseconds);
      const tryToEnter = () => {
        if (bytes > this.free) return;
        this.free -= bytes;
        this.waiting.delete(tryToEnter);
        clearTimeout(timer);
        resolve(() => this.giveBack(bytes));
      };
      this.waiting.add(tryToEnter);
      tryToEnter();
    });
  }

  private giveBack(bytes: number) {
    this.free += bytes;
    for (const tryToEnter of this.waiting) tryToEnter();
  }
}

/** Keeps memory bounded under many large requests. */
export class UploadBudget {
  /** A body stays unread in its socket until there is room: for two of the largest, and a few documents beside them. */
  readonly receiving = new Budget(80 * MiB);
  /** Parsing, storing and answering take several copies. No slow sender can hold this, so it can be much smaller. */
  readonly handling = new Budget(8 * MiB);
}
