import { type ItemRef, pathOf } from "@/lib/contract/collections";

/** A line for each item, in this process. Work starts when that before it has ended, and `pause` after that. */
export function takingTurns(pause?: () => Promise<void>) {
  const lastInLine = new Map<string, Promise<unknown>>();
  return <Result>(ref: ItemRef, work: () => Promise<Result>): Promise<Result> => {
    const key = pathOf(ref);
    const turn = (lastInLine.get(key) ?? Promise.resolve()).then(work);
    const ended: Promise<unknown> = turn
      .catch(() => {})
      .then(pause)
      .then(() => lastInLine.get(key) === ended && lastInLine.delete(key));
    lastInLine.set(key, ended);
    return turn;
  };
}
