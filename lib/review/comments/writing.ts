import type { Db, Tx } from "@/db/dialect";
import { insertChange } from "@/db/queries/changes";
import type { ItemHead } from "@/db/queries/items";
import { listPeople } from "@/db/queries/users";
import { watchAnchors } from "@/db/review/anchors";
import * as stored from "@/db/review/comments";
import { deleteEntries } from "@/db/review/inbox";
import { findSuggestion } from "@/db/review/suggestions";
import type { Caller } from "@/lib/access/caller";
import { requireOverwriter } from "@/lib/access/permissions";
import { canDeleteComment, canResolve, isAuthor } from "@/lib/access/policy";
import { staleSetting } from "@/lib/content/refusals";
import type { Writer } from "@/lib/content/writing/receipts";
import type { ItemRef } from "@/lib/contract/collections";
import type { Addressee, CommentRequest } from "@/lib/contract/comments";
import { limits } from "@/lib/contract/limits";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { ReviewAction } from "@/lib/contract/review-actions";
import type { FileGuard } from "@/lib/files/refusals";
import type { Workers } from "@/lib/workers/workers";
import { commitReview, reviewedItem, writtenBy } from "../reviewed";
import { findMentions } from "./mentions";
import { notifyOfComment, notifyOfEdit } from "./notifying";
import { passageOf } from "./passage";
import { existingComment, getComment, missingComment, presentComment, presentSent, tagOf } from "./reading";

type Row = stored.CommentRow;

const record = (tx: Tx, caller: Caller, item: ItemHead, action: ReviewAction, row: Row, comment = row.id) =>
  insertChange(tx, item, { action, by: caller, comment, suggestion: row.suggestion_id });

async function addressees(db: Db, text: string, reviewerIds: string[] = []) {
  const people = (await listPeople(db)).filter(({ active }) => active);
  const reviewers = [...new Set(reviewerIds)].map((id): Addressee => {
    const person = people.find((known) => known.id === id);
    if (!person)
      throw invalidField(`reviewers.${reviewerIds.indexOf(id)}`, "must be an active person's id from GET /people");
    return { user_id: id, name: person.name };
  });
  return { mentions: JSON.stringify(findMentions(text, people)), reviewers: JSON.stringify(reviewers) };
}

/** The comment that a new one answers, and the suggestion that either is about. */
async function contextOf(db: Db, item: ItemHead, { reply_to, suggestion }: CommentRequest) {
  if (suggestion != null && !(await findSuggestion(db, item.key, suggestion))) {
    throw invalidField("suggestion", "must be the id of a suggestion on this item");
  }
  if (reply_to == null) return { suggestion_id: suggestion ?? null };
  const parent = await stored.findComment(db, item.key, reply_to);
  if (!parent) throw invalidField("reply_to", "must be the id of a comment on this item; it may have been deleted");
  return { parent, suggestion_id: parent.suggestion_id };
}

async function setResolved(tx: Tx, caller: Caller, item: ItemHead, row: Row, isResolved: boolean) {
  const resolution = isResolved
    ? { resolved_at: new Date().toISOString(), resolved_by: caller.name }
    : { resolved_at: null, resolved_by: null };
  if (!(await stored.setResolution(tx, row, resolution))) return;
  await record(tx, caller, item, isResolved ? "thread-resolved" : "thread-reopened", row, row.thread_id);
}

export async function addComment(writer: Writer, workers: Workers, ref: ItemRef, request: CommentRequest) {
  const { database, caller } = writer;
  const { text, reviewers } = request;
  const passage = await passageOf(database, workers, ref, await reviewedItem(database, caller, ref, "review"), request);
  const named = await addressees(database, text, reviewers);
  const added = await commitReview(writer, ref, "review", async (tx, item) => {
    if ((await stored.countComments(tx, item.key)) >= limits.commentsOfItem) {
      throw new Refusal("conflict", `An item has at most ${limits.commentsOfItem} comments. Delete some first.`);
    }
    const { parent, suggestion_id } = await contextOf(tx, item, request);
    if (parent) await setResolved(tx, caller, item, parent, false);
    const fields = { ...writtenBy(caller, item), ...passage, ...named, suggestion_id, text };
    if (passage.first_place) await watchAnchors(tx, item.key);
    const row = await stored.insertComment(tx, fields, parent?.thread_id);
    await record(tx, caller, item, "commented", row);
    await notifyOfComment(tx, caller, row);
    return row;
  });
  return presentSent(database, workers, caller, ref, added);
}

/** Names a comment, and the text that a write to it started from. */
interface Seen {
  id: number;
  tags: FileGuard["ifMatch"];
}

/** Runs `rewrite` through the comment's guard. It gives nothing back if the text has changed since. */
async function rewriteSeen(
  writer: Writer,
  workers: Workers,
  ref: ItemRef,
  { id, tags }: Seen,
  check: (item: ItemHead, row: Row) => void,
  rewrite: (tx: Tx, item: ItemHead, row: Row) => Promise<Row | undefined>,
) {
  const { database, caller } = writer;
  try {
    return await commitReview(writer, ref, "review", async (tx, item) => {
      const row = await existingComment(tx, item, id);
      if (row.deleted) throw missingComment();
      check(item, row);
      if (!tags) throw new Refusal("precondition-required", "Send the comment's `etag` as If-Match.");
      if (tags === "any") requireOverwriter(caller);
      const rewritten = (tags === "any" || tags.includes(tagOf(row))) && (await rewrite(tx, item, row));
      if (!rewritten) throw changedSince;
      return rewritten;
    });
  } catch (error) {
    if (error !== changedSince) throw error;
    // Finding its passage can take a while, so that is done outside the transaction.
    throw staleSetting(await getComment(database, workers, caller, ref, id), changedSince.message);
  }
}

const changedSince = new Refusal(
  "precondition-failed",
  "If-Match is not this comment's tag, with its quotes, so nothing was written. Check `current`, then resend with its etag.",
);

export async function editComment(writer: Writer, workers: Workers, ref: ItemRef, seen: Seen, text: string) {
  const { database, caller } = writer;
  const { mentions } = await addressees(database, text);
  const check = (_: ItemHead, row: Row) => {
    if (!isAuthor(caller, row)) throw new Refusal("forbidden", "Only its author may edit a comment. Reply instead.");
  };
  const edited = await rewriteSeen(writer, workers, ref, seen, check, async (tx, item, before) => {
    const edited_at = text === before.text ? before.edited_at : new Date().toISOString();
    const row = await stored.rewriteComment(tx, before, { text, mentions, edited_at });
    if (!row) return undefined;
    await record(tx, caller, item, "comment-edited", row);
    await notifyOfEdit(tx, caller, row);
    return row;
  });
  return presentSent(database, workers, caller, ref, edited);
}

export async function deleteComment(writer: Writer, workers: Workers, ref: ItemRef, seen: Seen) {
  const { caller } = writer;
  const check = (item: ItemHead, row: Row) => {
    if (canDeleteComment(caller, item, row)) return;
    throw new Refusal("forbidden", "Only its author, or whoever may share the item, may delete a comment.");
  };
  await rewriteSeen(writer, workers, ref, seen, check, async (tx, item, before) => {
    const row = await stored.rewriteComment(tx, before, { text: "", mentions: "[]", reviewers: "[]", deleted: 1 });
    if (!row) return undefined;
    await record(tx, caller, item, "comment-deleted", row);
    await deleteEntries(tx, { item_key: item.key, comment_id: row.id });
    return row;
  });
}

/** Answers with the thread's first comment. Anyone may reopen a thread, as a reply would. */
export async function resolveThread(writer: Writer, workers: Workers, ref: ItemRef, id: number, isResolved: boolean) {
  const { database, caller } = writer;
  const first = await commitReview(writer, ref, "review", async (tx, item) => {
    const row = await existingComment(tx, item, (await existingComment(tx, item, id)).thread_id);
    if (isResolved && !canResolve(caller, item, row)) {
      throw new Refusal("forbidden", "Only whoever began a thread, or may edit the item, may resolve it.");
    }
    await setResolved(tx, caller, item, row, isResolved);
    return existingComment(tx, item, row.id);
  });
  return presentComment(database, workers, caller, ref, first);
}
