import type { Ref } from "../types";

export const lullSeconds = 30;

/** Holds a file's suggestion back until its saves have stopped, since each would ask a reviewer to start again. */
export class Lull {
  private readonly held = new Map<Ref, { hash: string; until: number }>();

  /** `written` is the file's hash once sync has merged into it, which is no save of the person's. */
  holds(ref: Ref, file: { hash: string; modified: number }, written: string): boolean {
    const last = this.held.get(ref);
    const until = last?.hash === file.hash ? last.until : Math.min(file.modified, Date.now()) + lullSeconds * 1000;
    if (until <= Date.now()) return false;
    this.held.set(ref, { hash: written, until });
    return true;
  }

  /** The first time since `after` at which a suggestion comes due, or Infinity. */
  nextDue = (after: number) =>
    [...this.held.values()].reduce((first, { until }) => (until > after ? Math.min(first, until) : first), Infinity);
}
