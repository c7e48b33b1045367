import type { Db } from "@/db/dialect";
import { anchorsCursor, hasAnchors, listWatched, updatePlaces } from "@/db/review/anchors";
import { listAnchored } from "@/db/review/comments";
import { lastVersion } from "@/db/review/versions";
import { itemsThatFit, keysOf } from "@/lib/followers/batching";
import type { Follower } from "@/lib/followers/follower";
import type { Comparer } from "./catch-up";
import { currentPlaces, knownPlaces } from "./current-places";
import { findReturned, followStep } from "./step";

const itemsInBatch = 20;

const onThisThread: Comparer = {
  followStep: async (step) => followStep(step),
  findReturned: async (search) => findReturned(search),
};

/** Nothing if no place is behind. */
async function newPlaces(db: Db, key: number) {
  const known = await knownPlaces(db, await listAnchored(db, key));
  const version = await lastVersion(db, key);
  if (version === undefined || [...known.values()].every((place) => place.version === version)) return undefined;
  return JSON.stringify([...(await currentPlaces(db, onThisThread, { key, version }, known))]);
}

/** Stores where passages have got to, so that a read has few versions left to follow them through. */
export const anchorsFollower: Follower = {
  name: anchorsCursor,
  isNeeded: hasAnchors,

  async prepare(db, changes) {
    const watched = await listWatched(db, keysOf(changes));
    const { keys, upTo } = itemsThatFit(changes, new Map(watched.map(({ item_key }) => [item_key, 1])), itemsInBatch);
    const updates = new Map<number, string | undefined>();
    for (const key of keys) updates.set(key, await newPlaces(db, key));
    return {
      upTo,
      async write(tx) {
        for (const [key, places] of updates) if (places) await updatePlaces(tx, key, places);
      },
    };
  },
};
