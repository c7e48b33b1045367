import type { LoggedChange } from "@/db/queries/changes";
import { isReviewAction } from "@/lib/contract/review-actions";

/** Without comments and suggestions, which leave their item as it is. */
export const itemChanges = (changes: LoggedChange[]) => changes.filter(({ action }) => !isReviewAction(action));

export const keysOf = (changes: LoggedChange[]) => [...new Set(changes.map(({ key }) => key))];

/** Short batches keep saves waiting least, but must grow if a follower is to keep up with an import. */
export const grownFor = (behind: number, batchBytes: number) => batchBytes * Math.min(8, Math.max(1, behind / 5000));

/** The items of as many of `changes` as fit in a batch, of those that have a size. `upTo` is as in `Batch`. */
export function itemsThatFit(changes: LoggedChange[], sizes: Map<number, number>, batchBytes: number) {
  const keys = new Set<number>();
  let bytes = 0;
  for (const { key, seq } of changes) {
    const size = sizes.get(key);
    if (size === undefined || keys.has(key)) continue;
    if (bytes >= batchBytes) return { keys: [...keys], upTo: seq - 1 };
    bytes += size;
    keys.add(key);
  }
  return { keys: [...keys] };
}
