import { type SqlBool, sql, type Updateable } from "kysely";
import type { PageQuery } from "@/lib/contract/fields";
import type { Db, Tx } from "../dialect";
import { readInSteps } from "../in-steps";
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

export interface CommentsQuery extends PageQuery {
  /** Lists thread by thread, and only those that hold this comment, are about this suggestion, or are open. */
  threads?: { comment?: number; suggestion?: number; onlyOpen: boolean };
}

/** Oldest first, with one row to spare. */
export function listComments(db: Db, itemKey: number, { cursor = 0, limit, threads }: CommentsQuery) {
  const all = commentsOf(db, itemKey);
  const page = all
    .selectAll()
    .where(isShown)
    .limit(limit + 1);
  if (!threads) return readInSteps(db, page.where("id", ">", cursor).orderBy("id"));
  const { comment, suggestion, onlyOpen } = threads;
  const threadOf = (id: number) => all.select("thread_id").where("id", "=", id);
  const resolved = all.select("id").where("resolved_at", "is not", null);
  const byThread = page
    .where(sql<SqlBool>`(thread_id, id) > (coalesce(${threadOf(cursor)}, 0), ${cursor})`)
    .where((where) => where.and({ suggestion_id: suggestion }))
    .$if(comment !== undefined, (query) => query.where("thread_id", "=", threadOf(comment as number)))
    .$if(onlyOpen, (query) => query.where("thread_id", "not in", resolved))
    .orderBy("thread_id")
    .orderBy("id");
  return readInSteps(db, byThread);
}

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
export const listParticipants = (db: Db, { item_key, thread_id, suggestion_id }: CommentRow) =>
  commentsOf(db, item_key)
    .select(["user_id", "token_id"])
    .distinct()
    .where((where) => where.and(suggestion_id === null ? { thread_id } : { suggestion_id }))
    .execute();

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
