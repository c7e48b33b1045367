import { sql } from "kysely";
import type { InboxQuery, MarkRequest } from "@/lib/contract/inbox";
import type { Db, Tx } from "../dialect";
import { pathOfItem } from "../paths/tenures";
import { readableBy } from "../queries/readable";
import { flagOf } from "../schema";
import type { InboxTable } from "./tables";

const isUnread = sql<boolean>`is_read = 0`;

/** An entry is out of sight while its item is in the trash. */
const entriesOf = (db: Db, userId: string) =>
  db.sql
    .selectFrom("inbox")
    .innerJoin("items", "items.key", "inbox.item_key")
    .where("inbox.user_id", "=", userId)
    .where("items.state", "=", "live")
    .where(readableBy(userId));

/** Newest first, with one row to spare. */
export const listEntries = (db: Db, userId: string, { unread, cursor, limit }: InboxQuery) =>
  entriesOf(db, userId)
    .innerJoin("changes", "changes.seq", "inbox.seq")
    .leftJoin("comments", (join) =>
      join.onRef("comments.item_key", "=", "inbox.item_key").onRef("comments.id", "=", "inbox.comment_id"),
    )
    .leftJoin("suggestions", (join) =>
      join.onRef("suggestions.item_key", "=", "inbox.item_key").onRef("suggestions.id", "=", "changes.suggestion_id"),
    )
    .select(["inbox.seq", "kind", "is_read", "inbox.comment_id", "changes.suggestion_id", "inbox.token_name"])
    .select(["collection", "items.id", "items.title", pathOfItem.as("path")])
    .select([sql<string>`changed_at`.as("changed_at"), "changed_by", "changes.user_id"])
    .select(["comments.text", "suggestions.state", "partly", "decision_message"])
    .$if(unread, (query) => query.where(isUnread))
    .where("inbox.seq", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .orderBy("inbox.seq", "desc")
    .limit(limit + 1)
    .execute();

export type EntryRow = Awaited<ReturnType<typeof listEntries>>[number];

export async function countUnread(db: Db, userId: string) {
  const query = entriesOf(db, userId).select(sql<number>`count(*)`.as("count")).where(isUnread);
  return (await query.executeTakeFirstOrThrow()).count;
}

export async function insertEntries(tx: Tx, entries: Omit<InboxTable, "is_read">[]) {
  if (entries.length === 0) return;
  const rows = entries.map((entry) => ({ ...entry, is_read: flagOf(false) }));
  await tx.sql.insertInto("inbox").values(rows).execute();
}

/** Those who have been told of a comment. */
export async function listTold(db: Db, item_key: number, comment_id: number) {
  const query = db.sql.selectFrom("inbox").select("user_id");
  return (await query.where((where) => where.and({ item_key, comment_id })).execute()).map(({ user_id }) => user_id);
}

export async function markEntries(tx: Tx, userId: string, { read, ids = [], up_to = 0 }: MarkRequest) {
  await tx.sql
    .updateTable("inbox")
    .set({ is_read: flagOf(read) })
    .where("user_id", "=", userId)
    .where("is_read", "=", flagOf(!read))
    .where((where) => where.or([where("seq", "<=", up_to), where("seq", "in", [0, ...ids])]))
    .execute();
}

/** An item's entries, or only those of one comment or one person. */
export async function deleteEntries(
  tx: Tx,
  which: Pick<InboxTable, "item_key"> & { comment_id?: number; user_id?: string },
) {
  await tx.sql
    .deleteFrom("inbox")
    .where((where) => where.and(which))
    .execute();
}
