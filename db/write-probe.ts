import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tx } from "./dialect";
import { isUnavailable } from "./errors";
import { insertReceipt } from "./queries/receipts";

const trustedMilliseconds = 1000;
const patienceMilliseconds = 10;

/** A nearly full disk takes a tiny write while it refuses real ones, so after a refusal the probe needs this much. */
const roomBytes = 1024 * 1024;

/** Finds out whether the database takes writes, with at most one of its own a second however often it is asked. */
export class WriteProbe {
  private verdict: Promise<void> | undefined;
  private trustedUntil = 0;
  private wasRefused = false;
  private hasFailed = false;
  private writesUnderWay = 0;

  constructor(private readonly write: (work: (tx: Tx) => Promise<unknown>) => Promise<unknown>) {}

  /** Does not wait in line behind a long write of this process, which itself shows that writes are taken. */
  async check(): Promise<void> {
    const verdict = this.latestVerdict().then(() => true);
    while (!(await Promise.race([verdict, sleep(patienceMilliseconds, false)]))) {
      if (this.writesUnderWay > 0 && !this.hasFailed && !this.wasRefused) return;
    }
  }

  /** Runs work that has the write lock. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.writesUnderWay++;
    try {
      return await work();
    } finally {
      this.writesUnderWay--;
    }
  }

  /** A real write that contradicts the verdict ends it early. */
  noteCommit() {
    this.hasFailed = false;
    if (this.wasRefused) this.expire();
  }

  noteFailure(error: unknown) {
    if (!isUnavailable(error)) return;
    this.hasFailed = true;
    if (error.reason === "locked") return;
    this.wasRefused = true;
    this.expire();
  }

  private latestVerdict(): Promise<void> {
    if (this.verdict && performance.now() < this.trustedUntil) return this.verdict;
    this.trustedUntil = Infinity;
    this.verdict = this.probe().finally(() => {
      this.trustedUntil = performance.now() + trustedMilliseconds;
    });
    return this.verdict;
  }

  private expire() {
    if (this.trustedUntil < Infinity) this.trustedUntil = 0;
  }

  /** A receipt that has expired means nothing, and is swept away with the others. */
  private async probe() {
    const receipt = randomBytes(this.wasRefused ? roomBytes / 2 : 8).toString("hex");
    const expires_at = new Date(0).toISOString();
    await this.write((tx) =>
      insertReceipt(tx, { caller: "health", key: "probe", fingerprint: "", expires_at, receipt }),
    );
    this.wasRefused = false;
  }
}
