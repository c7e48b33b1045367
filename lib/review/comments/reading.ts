import type { Db } from "@/db/dialect";
import { listReaders } from "@/db/queries/access-changes";
import type { ItemHead } from "@/db/queries/items";
import { type CommentRow, type CommentsQuery, findComment, listComments } from "@/db/review/comments";
import type { Caller } from "@/lib/access/caller";
import { canDeleteComment, canResolve, isAuthor } from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";
import type { Comment, SentComment } from "@/lib/contract/comments";
import { toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import type { Range } from "@/lib/markdown/offsets";
import type { Workers } from "@/lib/workers/workers";
import { currentPlaces, knownPlaces } from "../anchors/current-places";
import { authorshipOf, reviewedItem } from "../reviewed";

/** From a change's number, so that no tag comes twice after a restore. */
export const tagOf = ({ seq }: CommentRow) => `"c${seq}"`;

export const missingComment = () =>
  new Refusal("not-found", "There is no such comment. GET its item's /comments for the ones that there are.");

export async function existingComment(db: Db, item: ItemHead, id: number) {
  const comment = await findComment(db, item.key, id);
  if (!comment) throw missingComment();
  return comment;
}

function present(caller: Caller, item: ItemHead, row: CommentRow, range: Range | null | undefined): Comment {
  const { id, text, quote, edited_at, resolved_at, resolved_by } = row;
  const [isFirst, deleted] = [row.thread_id === id, row.deleted === 1];
  return {
    id,
    text,
    quote,
    range: range ? [...range] : null,
    version: item.version,
    reply_to: isFirst ? null : row.thread_id,
    suggestion: row.suggestion_id,
    mentions: JSON.parse(row.mentions),
    reviewers: JSON.parse(row.reviewers),
    ...authorshipOf(row),
    edited_at,
    resolved_at,
    resolved_by,
    deleted,
    etag: tagOf(row),
    can: {
      edit: !deleted && isAuthor(caller, row),
      delete: !deleted && canDeleteComment(caller, item, row),
      resolve: isFirst && canResolve(caller, item, row),
    },
  };
}

// The item is read again after its comments and their places, so that none is from a later version than its own.

export async function getComments(db: Db, workers: Workers, caller: Caller, ref: ItemRef, query: CommentsQuery) {
  const rows = await listComments(db, (await reviewedItem(db, caller, ref, "read")).key, query);
  const known = await knownPlaces(db, rows);
  const item = await reviewedItem(db, caller, ref, "read");
  const places = await currentPlaces(db, workers, item, known);
  return toPage(
    rows,
    query.limit,
    ({ id }) => id,
    (row) => present(caller, item, row, places.get(row.id)?.range),
  );
}

export async function presentComment(db: Db, workers: Workers, caller: Caller, ref: ItemRef, row: CommentRow) {
  const known = await knownPlaces(db, [row]);
  const item = await reviewedItem(db, caller, ref, "read");
  return present(caller, item, row, (await currentPlaces(db, workers, item, known)).get(row.id)?.range);
}

const readRow = async (db: Db, caller: Caller, ref: ItemRef, id: number) =>
  existingComment(db, await reviewedItem(db, caller, ref, "read"), id);

export const getComment = async (db: Db, workers: Workers, caller: Caller, ref: ItemRef, id: number) =>
  presentComment(db, workers, caller, ref, await readRow(db, caller, ref, id));

/** A comment as its writer gets it back. */
export async function presentSent(
  db: Db,
  workers: Workers,
  caller: Caller,
  ref: ItemRef,
  row: CommentRow,
): Promise<SentComment> {
  const comment = await presentComment(db, workers, caller, ref, row);
  const named = new Map([...comment.mentions, ...comment.reviewers].map(({ user_id, name }) => [user_id, name]));
  if (named.size > 0) for (const reader of await listReaders(db, row.item_key)) named.delete(reader);
  return { ...comment, not_notified: [...named].map(([user_id, name]) => ({ user_id, name })) };
}

export const getSentComment = async (db: Db, workers: Workers, caller: Caller, ref: ItemRef, id: number) =>
  presentSent(db, workers, caller, ref, await readRow(db, caller, ref, id));
