import type { Db } from "@/db/dialect";
import { findPlaces } from "@/db/review/anchors";
import type { CommentRow } from "@/db/review/comments";
import { type Comparer, catchUp } from "./catch-up";
import type { Place } from "./place";

type Anchored = Pick<CommentRow, "item_key" | "id" | "first_place">;

/** The last known place of each comment that has a passage, by id. Read the item's version after this, not before. */
export async function knownPlaces(db: Db, comments: Anchored[]): Promise<Map<number, Place>> {
  const anchored = comments.filter(({ first_place }) => first_place !== null);
  if (!anchored[0]) return new Map();
  const stored = new Map<number, Place>(JSON.parse((await findPlaces(db, anchored[0].item_key)) ?? "[]"));
  return new Map(anchored.map(({ id, first_place }) => [id, stored.get(id) ?? JSON.parse(first_place as string)]));
}

/** Where those passages are in `item.version`. */
export async function currentPlaces(
  db: Db,
  comparer: Comparer,
  item: { key: number; version: number },
  known: Map<number, Place>,
): Promise<Map<number, Place>> {
  const places = await catchUp(db, comparer, item.key, [...known.values()], item.version);
  return new Map([...known.keys()].map((id, at) => [id, places[at] as Place]));
}
