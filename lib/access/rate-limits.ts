import type { RateLimiterAbstract, RateLimiterRes } from "rate-limiter-flexible";
import type { Dialect } from "@/db/dialect";
import { retryLater } from "@/lib/contract/refusal";
import { type Caller, callerKey } from "./caller";
import { hashOf } from "./secrets";

/** An address or an account as a whole may fail this many times more than one account from one address. */
const sharedAllowance = 5;

async function consume(limiter: RateLimiterAbstract, key: string, what: string) {
  try {
    await limiter.consume(key);
  } catch (rejection) {
    if (rejection instanceof Error) throw rejection;
    const seconds = Math.max(1, Math.ceil((rejection as RateLimiterRes).msBeforeNext / 1000));
    throw retryLater("too-many-requests", `Too many ${what}. Try again in ${seconds} seconds.`, seconds);
  }
}

export class RateLimits {
  private readonly writes: RateLimiterAbstract;
  private readonly guesses: RateLimiterAbstract;
  private readonly sharedGuesses: RateLimiterAbstract;

  constructor(dialect: Dialect, perMinute: { writeLimit: number; signInLimit: number }) {
    const limiter = (name: string, points: number) => dialect.rateLimiter({ name, points, seconds: 60 });
    this.writes = limiter("writes", perMinute.writeLimit);
    this.guesses = limiter("guesses", perMinute.signInLimit);
    this.sharedGuesses = limiter("shared-guesses", perMinute.signInLimit * sharedAllowance);
  }

  async countWrite(caller: Caller) {
    if (caller.via !== "local") await consume(this.writes, callerKey(caller), "writes");
  }

  /**
   * Runs a check of a password or code, which gives undefined for a wrong one. Tries are counted beforehand, so that
   * parallel guesses gain nothing, and given back when right.
   */
  async guess<Result>(address: string, account: string, check: () => Promise<Result | undefined>) {
    const counters: [RateLimiterAbstract, string][] = [
      [this.guesses, hashOf(`${address} ${account}`)],
      [this.sharedGuesses, address],
      [this.sharedGuesses, hashOf(account)],
    ];
    for (const [limiter, key] of counters) await consume(limiter, key, "attempts");
    const result = await check();
    if (result !== undefined) await Promise.all(counters.map(([limiter, key]) => limiter.reward(key)));
    return result;
  }
}
