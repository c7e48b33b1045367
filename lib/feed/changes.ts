import { setImmediate } from "node:timers/promises";
import type { Db } from "@/db/dialect";
import { listAccessChanges } from "@/db/queries/access-changes";
import { type LoggedChange, lastChangeSeq, listChanges } from "@/db/queries/changes";
import type { Caller } from "@/lib/access/caller";
import type { AccessChange, Change, ChangesAnswer } from "@/lib/contract/feed";
import { invalidField } from "@/lib/contract/refusal";
import { audienceOf } from "./audience";

const pageLength = 500;

interface FeedEntry {
  seq: number;
  change: Change;
}

/** A run of the change log, read once and filtered for each caller. */
export interface LogPage {
  /** The cursor after it. */
  end: number;
  visibleTo(caller: Caller): FeedEntry[];
}

function present({ seq: _seq, key: _key, ...change }: LoggedChange, access?: AccessChange): Change {
  if (access !== "lost") return { ...change, access: access ?? null };
  // Who did it, and what else came of it, is for those who can still read the item.
  return { ...change, deleted: true, action: "sharing-changed", changed_by: null, user_id: null, access };
}

/** A caller gets the changes to what they may read now, and each change by which they lost an item. */
export async function readLogPage(db: Db, after: number, upTo: number): Promise<LogPage> {
  const { changes, end } = await listChanges(db, { after, upTo, limit: pageLength });
  // SQLite answers without yielding, so a long run of changes that a caller may not see would hold up every request.
  if (changes.length === pageLength) await setImmediate();
  const mayRead = await audienceOf(db, changes);
  const accessChanges = new Map<number, Map<string | null, AccessChange>>();
  for (const { seq, user_id, access } of await listAccessChanges(db, { after, upTo: end })) {
    accessChanges.set(seq, (accessChanges.get(seq) ?? new Map()).set(user_id, access));
  }
  const usual = changes.map((logged) => ({ logged, seq: logged.seq, change: present(logged) }));
  return {
    end,
    visibleTo: (caller) =>
      usual.flatMap(({ logged, seq, change }) => {
        const access = accessChanges.get(seq)?.get(caller.userId);
        if (access !== "lost" && !mayRead(caller, logged.key)) return [];
        return { seq, change: access ? present(logged, access) : change };
      }),
  };
}

type Cursor = number | "now" | undefined;

/** Where a cursor stands, and the last change that there is. */
export async function resolveCursor(db: Db, cursor: Cursor): Promise<{ position: number; head: number }> {
  const head = await lastChangeSeq(db);
  const position = cursor === "now" ? head : (cursor ?? 0);
  // Waiting for the feed to reach it would skip changes without a word.
  if (position > head) throw invalidField("cursor", "is not from this workspace; leave it out to start again");
  return { position, head };
}

export async function pollChanges(db: Db, caller: Caller, cursor: Cursor, limit: number): Promise<ChangesAnswer> {
  let { position, head } = await resolveCursor(db, cursor);
  const items: Change[] = [];
  while (position < head) {
    const page = await readLogPage(db, position, head);
    for (const { seq, change } of page.visibleTo(caller)) {
      if (items.push(change) === limit) return { items, next: String(seq) };
    }
    position = page.end;
  }
  return { items, next: String(position) };
}
