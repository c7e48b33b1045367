import type { Db } from "@/db/dialect";
import type { ItemHead } from "@/db/queries/items";
import type { CommentRow } from "@/db/review/comments";
import type { ItemRef } from "@/lib/contract/collections";
import type { Range } from "@/lib/markdown/offsets";
import type { Workers } from "@/lib/workers/workers";

/** Where the comments' passages are in `item.version`, by id. One that is gone, or has none, is left out. */
export async function currentRanges(
  _db: Db,
  _workers: Workers,
  _ref: ItemRef,
  item: ItemHead,
  comments: CommentRow[],
): Promise<Map<number, Range>> {
  const ranges = new Map<number, Range>();
  for (const { id, version, range_from, range_to } of comments) {
    if (version === item.version && range_from !== null && range_to !== null) ranges.set(id, [range_from, range_to]);
  }
  return ranges;
}
