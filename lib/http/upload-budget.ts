import { retryLater } from "@/lib/contract/refusal";

/** Room for two requests of the largest size and a few large documents beside them. */
const budgetBytes = 80 * 1024 * 1024;

/** Keeps memory bounded: a large body stays unread in its socket until there is room for it. */
export class UploadBudget {
  private free = budgetBytes;
  private readonly waiting = new Set<() => void>();

  /** Resolves with the function that gives the room back. */
  reserve(bytes: number, patienceMilliseconds: number): Promise<() => void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.delete(tryToEnter);
        reject(retryLater("unavailable", "The server is busy with other large requests. Send yours again.", 5));
      }, patienceMilliseconds);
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
