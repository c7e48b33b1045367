import type { Db } from "@/db/dialect";
import {
  findRecord,
  linksCursor,
  listBodies,
  listUnrecorded,
  type RecordChange,
  updateRecords,
} from "@/db/links/records";
import type { LoggedChange } from "@/db/queries/changes";
import { flagOf } from "@/db/schema";
import { grownFor, itemChanges, itemsThatFit, keysOf } from "@/lib/followers/batching";
import type { Batch, Follower } from "@/lib/followers/follower";
import { linkKey } from "@/lib/markdown/destinations";
import { findLinks, mayHaveLinks } from "./find-links";
import { roughName } from "./spelling";
import { dateLinks, openLinks } from "./written";

const batchBytes = 250_000;

type Source = Awaited<ReturnType<typeof listUnrecorded>>[number];

async function changeOf(db: Db, source: Source & { body: string }): Promise<RecordChange> {
  const { key: item_key, version, change_seq: seq } = source;
  const record = source.recorded === null ? { version: 0, links: [] } : await findRecord(db, item_key);
  const links = await dateLinks(db, { findLinks }, source, record, findLinks(source.body));
  const before = new Map(openLinks(record).map((row) => [linkKey(row), row.since_seq]));
  const now = new Map(links.map((link) => [linkKey(link), link.since]));
  const removed = openLinks(record).filter((row) => now.get(linkKey(row)) !== row.since_seq);
  const added = links
    .filter((link) => before.get(linkKey(link)) !== link.since)
    .map(({ syntax, target, embed, since }) => {
      return {
        item_key,
        syntax,
        target,
        embed: flagOf(embed),
        name: roughName(target),
        since_seq: since,
        until_seq: null,
      };
    });
  return { item_key, version, seq, added, removed };
}

/** An item that has never had a link gets no record, so that its saves write nothing here. */
async function prepare(db: Db, all: LoggedChange[], behind: number): Promise<Batch> {
  const changes = itemChanges(all);
  const unrecorded = changes.length > 0 ? await listUnrecorded(db, keysOf(changes)) : [];
  const sources = new Map(unrecorded.map((source) => [source.key, source]));
  const sizes = new Map(unrecorded.filter(({ state }) => state !== "erased").map(({ key, bytes }) => [key, bytes]));
  const { keys, upTo } = itemsThatFit(changes, sizes, grownFor(behind, batchBytes));
  const records: RecordChange[] = [];
  for (const text of keys.length > 0 ? await listBodies(db, keys) : []) {
    const source = { ...(sources.get(text.key) as Source), ...text };
    if (source.recorded !== null || mayHaveLinks(source.body)) records.push(await changeOf(db, source));
  }
  return { upTo, write: (tx) => updateRecords(tx, records) };
}

export const linksFollower: Follower = { name: linksCursor, prepare };
