import { type SqlBool, sql, type Updateable } from "kysely";
import type { PageQuery } from "@/lib/contract/fields";
import type { Db, Tx } from "../dialect";
import { nextChangeSeq } from "../queries/changes";
import { nextIdIn } from "./ids";
import type { CommentTable } from "./tables";

export type CommentRow = CommentTable;

const isShown = sql<SqlBool>`(deleted = 0 or (thread_id = id and exists (
  select 1 from comments as reply
  where reply.item_key = comments.item_key and reply.thread_id = comments.id and reply.deleted = 0)))`;

const commentsOf = (db: Db, itemKey: number) => db.sql.selectFrom("comments").where("item_key", "=", itemKey);

export const findComment = (db: Db, itemKey: number, id: number) =>
  commentsOf(db, itemKey).selectAll().where("id", "=", id).where(isShown).executeTakeFirst();

/** Oldest first, with one row to spare. */
export const listComments = (db: Db, itemKey: number, { cursor = 0, limit }: PageQuery) =>
  commentsOf(db, itemKey)
    .selectAll()
    .where("id", ">", cursor)
    .where(isShown)
    .orderBy("id")
    .limit(limit + 1)
    .execute();

export const listAnchored = (db: Db, itemKey: number) =>
  commentsOf(db, itemKey)
    .select(["item_key", "id", "first_place"])
    .where("first_place", "is not", null)
    .where(isShown)
    .execute();

export async function countComments(db: Db, itemKey: number) {
  const query = commentsOf(db, itemKey).select(sql<number>`count(*)`.as("count")).where("deleted", "=", 0);
  return (await query.executeTakeFirstOrThrow()).count;
}

/** Those who have written in a comment's thread or, if that is about a suggestion, in any thread about it. */
export async function listParticipants(db: Db, { item_key, thread_id, suggestion_id }: CommentRow) {
  const rows = await commentsOf(db, item_key)
    .select("user_id")
    .distinct()
    .where((where) => where.and(suggestion_id === null ? { thread_id } : { suggestion_id }))
    .execute();
  return rows.map(({ user_id }) => user_id);
}

type NewComment = Omit<
  CommentRow,
  "id" | "seq" | "thread_id" | "edited_at" | "resolved_at" | "resolved_by" | "deleted"
>;

/** Without `threadId`, it starts a thread. */
export function insertComment(tx: Tx, comment: NewComment, threadId?: number): Promise<CommentRow> {
  const id = nextIdIn("comments", comment.item_key);
  return tx.sql
    .insertInto("comments")
    .values({ ...comment, id, seq: nextChangeSeq, thread_id: threadId ?? id, deleted: 0 })
    .returningAll()
    .executeTakeFirstOrThrow();
}

const update = (tx: Tx, item_key: number, id: number) =>
  tx.sql
    .updateTable("comments")
    .where((where) => where.and({ item_key, id }))
    .returningAll();

/** The guard on a comment's text. Undefined if that has changed since `seen` was read. */
export const rewriteComment = (tx: Tx, seen: CommentRow, changes: Updateable<CommentTable>) =>
  update(tx, seen.item_key, seen.id)
    .set({ ...changes, seq: nextChangeSeq })
    .where("seq", "=", seen.seq)
    .executeTakeFirst();

/** Resolves a comment's thread or, with nulls, reopens it. False if it was so already. */
export async function setResolution(
  tx: Tx,
  { item_key, thread_id }: CommentRow,
  resolution: Pick<CommentRow, "resolved_at" | "resolved_by">,
) {
  const query = update(tx, item_key, thread_id).set(resolution);
  return !!(await query.where("resolved_at", resolution.resolved_at ? "is" : "is not", null).executeTakeFirst());
}
