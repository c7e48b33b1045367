import type { Db } from "@/db/dialect";
import type { LoggedChange } from "@/db/queries/changes";
import { findRevision } from "@/db/queries/revisions";
import type { Facts } from "@/db/webhooks/facts";
import { findReviewFacts } from "@/db/webhooks/review-facts";
import type { InboxKind } from "@/lib/contract/inbox";
import { eventOf, type WebhookEvent } from "@/lib/contract/webhook-events";
import { isMove } from "@/lib/paths";

export type Occurrence = Facts & {
  event: WebhookEvent;
  /** Events that tell of the same deed, and say more. A chat that asks for one of them is spared this one. */
  coveredBy: WebhookEvent[];
};

type Event = Pick<Occurrence, "event" | "coveredBy">;

export const mayGiveEvents = ({ action }: LoggedChange) => action === "comment-edited" || eventOf(action) !== undefined;

async function changesText(db: Db, facts: Facts) {
  const before = await findRevision(db, facts, facts.version - 1);
  const after = await findRevision(db, facts, facts.version);
  return before?.title !== after?.title || before?.body !== after?.body;
}

/** An edit gives events only for those whom it is the first to tell. */
async function eventsOfComment(db: Db, { seq, action }: LoggedChange): Promise<Event[]> {
  const { comment_id, thread_id, suggestion_id, notified } = await findReviewFacts(db, seq);
  const tells = (wanted: InboxKind) => notified.some(({ kind }) => kind === wanted);
  const isAnswer = thread_id !== comment_id || suggestion_id !== null;
  const events: WebhookEvent[] = [];
  if (action === "commented") events.push(isAnswer ? "comment.replied" : "comment.created");
  if (tells("mention")) events.push("comment.mentioned");
  if (tells("review-request")) events.push("review.requested");
  return events.map((event, index) => ({ event, coveredBy: events.slice(index + 1) }));
}

async function eventsOf(db: Db, change: LoggedChange, facts: Facts): Promise<Event[]> {
  if (change.comment_id !== null) return eventsOfComment(db, change);
  const own: Event = {
    event: eventOf(change.action) as WebhookEvent,
    coveredBy: facts.accepted ? ["suggestion.accepted"] : [],
  };
  const { former_path, path, is_named } = facts;
  if (former_path === null || !isMove(former_path, path, is_named === 1)) return [own];
  const move: Event = { event: "item.moved", coveredBy: [] };
  return (await changesText(db, facts)) ? [move, own] : [move];
}

/** The events of a change that `mayGiveEvents`. */
export const occurrencesOf = async (db: Db, change: LoggedChange, facts: Facts): Promise<Occurrence[]> =>
  (await eventsOf(db, change, facts)).map((event) => ({ ...facts, ...event }));
