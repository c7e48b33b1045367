import { type Caller, callerKey } from "@/lib/access/caller";
import { limits } from "@/lib/contract/limits";

/** An amount that comes back steadily, and may be spent all at once. */
export class Allowance {
  private left: number;
  private at = performance.now();

  constructor(
    private readonly most: number,
    private readonly perSeconds: number,
  ) {
    this.left = most;
  }

  spend(amount: number): boolean {
    const now = performance.now();
    this.left = Math.min(this.most, this.left + ((now - this.at) / 1000 / this.perSeconds) * this.most);
    this.at = now;
    if (amount > this.left) return false;
    this.left -= amount;
    return true;
  }
}

/** What each person uses of this server's sockets. It outlasts their connections, or reconnecting would renew it. */
export class Usage {
  private readonly people = new Map<string, { sockets: number; bytes: Allowance; ranges: Allowance }>();

  of(caller: Caller) {
    const key = callerKey(caller);
    const usage = this.people.get(key) ?? {
      sockets: 0,
      bytes: new Allowance(limits.socketBytesPerMinute, 60),
      ranges: new Allowance(limits.stepRangesPerMinute, 60),
    };
    this.people.set(key, usage);
    return usage;
  }
}
