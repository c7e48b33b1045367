import { sleep } from "@/lib/client/waiting";

const pauseMilliseconds = 200;

/**
 * One read at a time, and one more if news came meanwhile. SWR drops an answer that a later read overtakes, so a read
 * for each of a run of changes would show nothing until it ends.
 */
export class RefetchQueue {
  private next: (() => Promise<unknown>) | undefined;
  private isRunning = false;

  add(read: () => Promise<unknown>) {
    this.next = read;
    if (!this.isRunning) void this.run();
  }

  private async run() {
    this.isRunning = true;
    while (this.next) {
      const read = this.next;
      this.next = undefined;
      await read();
      await sleep(pauseMilliseconds);
    }
    this.isRunning = false;
  }
}
