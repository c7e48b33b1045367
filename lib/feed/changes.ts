import { setImmediate } from "node:timers/promises";
import type { Db } from "@/db/dialect";
import { listAccessChanges } from "@/db/queries/access-changes";
import { type LoggedChange, lastChangeSeq, listChanges } from "@/db/queries/changes";
import { listFileChanges } from "@/db/queries/file-changes";
import type { Caller } from "@/lib/access/caller";
import type { AccessChange, Change, ChangesAnswer } from "@/lib/contract/feed";
import type { FileChange } from "@/lib/contract/files";
import { invalidField } from "@/lib/contract/refusal";
import { audienceOf } from "./audience";

const pageLength = 500;

/** Changes to files do not count towards `limit`, so that a reader who knows only of items still gets full pages. */
const mostFilesInAnswer = 10_000;

type FeedEntry = { seq: number } & ({ change: Change; file?: undefined } | { file: FileChange; change?: undefined });

/** A run of the change log, read once and filtered for each caller. */
export interface LogPage {
  /** The cursor after it. */
  end: number;
  visibleTo(caller: Caller): FeedEntry[];
}

function present(
  { seq: _seq, key: _key, comment_id, suggestion_id, ...change }: LoggedChange,
  access?: AccessChange,
): Change {
  const about = { comment: comment_id ?? undefined, suggestion: suggestion_id ?? undefined };
  if (access !== "lost") return { ...change, access: access ?? null, ...about };
  // Who did it, and what else came of it, is for those who can still read the item.
  return { ...change, deleted: true, action: "sharing-changed", changed_by: null, user_id: null, access };
}

/** A caller gets the changes to what they may read now, and each change by which they lost an item. */
export async function readLogPage(db: Db, after: number, upTo: number): Promise<LogPage> {
  const { files, end: endOfFiles } = await listFileChanges(db, { after, upTo, limit: pageLength });
  const { changes, end } = await listChanges(db, { after, upTo: endOfFiles, limit: pageLength });
  // SQLite answers without yielding, so a long run of changes that a caller may not see would hold up every request.
  if (end < upTo) await setImmediate();
  const ofFiles = files.filter(({ seq }) => seq <= end);
  const attachedTo = ofFiles.flatMap(({ item_key }) => (item_key === null ? [] : { key: item_key }));
  const mayRead = await audienceOf(db, [...changes, ...attachedTo]);
  const accessChanges = new Map<number, Map<string | null, AccessChange>>();
  for (const { seq, user_id, access } of await listAccessChanges(db, { after, upTo: end })) {
    accessChanges.set(seq, (accessChanges.get(seq) ?? new Map()).set(user_id, access));
  }
  const usual = changes.map((logged) => ({ logged, seq: logged.seq, change: present(logged) }));
  function visibleTo(caller: Caller) {
    const entries = usual.flatMap<FeedEntry>(({ logged, seq, change }) => {
      const access = accessChanges.get(seq)?.get(caller.userId);
      if (access !== "lost" && !mayRead(caller, logged.key)) return [];
      return { seq, change: access ? present(logged, access) : change };
    });
    for (const { seq, item_key, ...file } of ofFiles) {
      if (item_key === null || mayRead(caller, item_key)) entries.push({ seq, file });
    }
    return entries.sort((a, b) => a.seq - b.seq);
  }
  return { end, visibleTo };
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
  const files: FileChange[] = [];
  const answerAt = (seq: number) => ({ items, ...(files.length > 0 && { files }), next: String(seq) });
  while (position < head) {
    const page = await readLogPage(db, position, head);
    for (const { seq, change, file } of page.visibleTo(caller)) {
      const isFull = file ? files.push(file) === mostFilesInAnswer : items.push(change) === limit;
      if (isFull) return answerAt(seq);
    }
    position = page.end;
  }
  return answerAt(position);
}
