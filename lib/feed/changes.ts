import { setImmediate } from "node:timers/promises";
import type { Db } from "@/db/dialect";
import { lastChangeSeq, listChanges } from "@/db/queries/changes";
import type { Caller } from "@/lib/access/caller";
import type { Change, ChangesAnswer } from "@/lib/contract/feed";
import { invalidField } from "@/lib/contract/refusal";
import { audienceOf } from "./audience";

const stretchLength = 500;

/** A run of the feed, read once and filtered for each caller. */
export interface Stretch {
  /** The cursor after it. */
  end: number;
  visibleTo(caller: Caller): { seq: number; change: Change }[];
}

export async function readStretch(db: Db, after: number, upTo: number): Promise<Stretch> {
  const rows = await listChanges(db, { after, upTo, limit: stretchLength });
  // SQLite answers without yielding, so a long run of changes that a caller may not see would hold up every request.
  if (rows.length === stretchLength) await setImmediate();
  const hears = await audienceOf(db, rows);
  const entries = rows.map(({ seq, key, collection, id, version, deleted }) => ({
    seq,
    key,
    change: { collection, id, version, deleted: deleted === 1 },
  }));
  return {
    end: rows[stretchLength - 1]?.seq ?? upTo,
    visibleTo: (caller) => entries.filter(({ key }) => hears(caller, key)),
  };
}

export type Cursor = number | "now" | undefined;

export async function locate(db: Db, cursor: Cursor): Promise<{ position: number; head: number }> {
  const head = await lastChangeSeq(db);
  const position = cursor === "now" ? head : (cursor ?? 0);
  // Waiting for the feed to reach it would skip changes without a word.
  if (position > head) throw invalidField("cursor", "is not from this workspace; leave it out to start again");
  return { position, head };
}

export async function pollChanges(db: Db, caller: Caller, cursor: Cursor, limit: number): Promise<ChangesAnswer> {
  let { position, head } = await locate(db, cursor);
  const items: Change[] = [];
  while (position < head) {
    const stretch = await readStretch(db, position, head);
    for (const { seq, change } of stretch.visibleTo(caller)) {
      if (items.push(change) === limit) return { items, next: String(seq) };
    }
    position = stretch.end;
  }
  return { items, next: String(position) };
}
