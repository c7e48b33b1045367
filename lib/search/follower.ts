import { createHash } from "node:crypto";
import type { Db } from "@/db/dialect";
import type { LoggedChange } from "@/db/queries/changes";
import type { Entry } from "@/db/search/engine";
import {
  addEntries,
  continueScrub,
  lastUnscrubbed,
  listSources,
  measureOutdated,
  removeEntries,
  searchCursor,
} from "@/db/search/entries";
import { grownFor, itemChanges, itemsThatFit, keysOf } from "@/lib/followers/batching";
import type { Batch, Follower } from "@/lib/followers/follower";
import { entryOf } from "./entry";

const batchBytes = 64_000;

/** Makes the index agree with the changed items as they now stand. One whose entry is unchanged writes nothing. */
async function prepare(db: Db, all: LoggedChange[], behind: number): Promise<Batch> {
  const changes = itemChanges(all);
  const sizes = await measureOutdated(db, keysOf(changes));
  const { keys, upTo } = itemsThatFit(changes, sizes, grownFor(behind, batchBytes));
  const outdated: number[] = [];
  const entries: Entry[] = [];
  for (const item of await listSources(db, keys)) {
    if (item.state === "live") {
      if (item.seq === item.change_seq) continue;
      const { terms, sketch } = entryOf(item);
      const digest = createHash("sha256").update(terms).update(sketch).digest("base64url");
      if (digest === item.digest) continue;
      entries.push({ item_key: item.key, seq: item.change_seq, digest, terms, sketch });
    }
    if (item.seq !== null) outdated.push(item.seq);
  }
  return {
    upTo,
    async write(tx) {
      await removeEntries(tx, outdated);
      await addEntries(tx, entries);
    },
  };
}

export const searchFollower: Follower = {
  name: searchCursor,
  prepare,
  upkeep: { isDue: async (db) => (await lastUnscrubbed(db)) !== null, step: continueScrub },
};
