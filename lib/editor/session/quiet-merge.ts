import type { Item } from "@/lib/client";
import { withLineEndsOf } from "@/lib/markdown/line-ends";
import type { Text } from "@/lib/merge";
import { outdatedWording, resolvedText } from "../conflicts/choices";
import type { SyncedCopy } from "./synced-copy";
import { isSameText, withLineFeeds } from "./working-copy";

/** `mine` merged with `theirs`, unless there is something to ask or to show first. */
async function cleanMerge(copy: SyncedCopy, mine: Text, theirs: Item): Promise<Text | undefined> {
  const review = await copy.review({ ...copy.sidesWith(theirs), mine });
  const isQuiet = review && outdatedWording(review, copy.getState().choices).length === 0;
  return isQuiet ? resolvedText(review, {}) : undefined;
}

/**
 * Merges a refused save with the version that it met. What was typed since is merged for the screen alone, since nobody
 * has asked to save it. `shown` may be used only while `isCurrent`.
 */
export async function mergeQuietly(copy: SyncedCopy, refused: Text, theirs: Item) {
  const asked = withLineFeeds(refused);
  const merged = await cleanMerge(copy, asked, theirs);
  if (!merged) return undefined;
  const toSave = { title: merged.title, body: withLineEndsOf(theirs.body, merged.body) };
  for (;;) {
    const [mine, isCurrent] = [copy.text(), copy.watchUnchanged()];
    const shown = isSameText(mine, asked) ? merged : await cleanMerge(copy, mine, theirs);
    if (!shown) return undefined;
    if (isCurrent()) return { toSave, shown, isCurrent };
  }
}
