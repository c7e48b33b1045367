import type { LoggedChange } from "@/db/queries/changes";
import { isReviewAction } from "@/lib/contract/review-actions";

/** Without comments and suggestions, which leave their item as it is. */
export const itemChanges = (changes: LoggedChange[]) => changes.filter(({ action }) => !isReviewAction(action));

export const keysOf = (changes: LoggedChange[]) => [...new Set(changes.map(({ key }) => key))];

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
