import { createHash } from "node:crypto";
import type { Db } from "@/db/dialect";
import type { LoggedChange } from "@/db/queries/changes";
import type { Entry } from "@/db/search/engine";
import {
  addEntries,
  continueScrub,
  lastUnscrubbed,
  listSources,
  measureSources,
  removeEntries,
  searchCursor,
} from "@/db/search/entries";
import type { Batch, Follower } from "@/lib/followers/follower";
import { entryOf } from "./entry";

const batchBytes = 1_000_000;

/** The items of as many of `changes` as fit in a batch. */
async function itemsThatFit(db: Db, changes: LoggedChange[]) {
  const sizes = await measureSources(db, [...new Set(changes.map(({ key }) => key))]);
  const keys = new Set<number>();
  let bytes = 0;
  for (const { key, seq } of changes) {
    if (keys.has(key)) continue;
    if (bytes >= batchBytes) return { keys, upTo: seq - 1 };
    bytes += sizes.get(key) ?? 0;
    keys.add(key);
  }
  return { keys };
}

/** Makes the index agree with the changed items as they now stand. One whose entry is unchanged writes nothing. */
async function prepare(db: Db, changes: LoggedChange[]): Promise<Batch> {
  const { keys, upTo } = await itemsThatFit(db, changes);
  const outdated: number[] = [];
  const entries: Entry[] = [];
  for (const item of await listSources(db, [...keys])) {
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
