import type { Db } from "@/db/dialect";
import type { Facts } from "@/db/webhooks/facts";
import { findReviewFacts } from "@/db/webhooks/review-facts";
import type { InboxKind } from "@/lib/contract/inbox";
import type { VersionSummary } from "@/lib/contract/items";
import { isReviewEvent, type WebhookEvent } from "@/lib/contract/webhook-events";

interface ReviewData {
  url?: string;
  token_name?: string | null;
  message?: string | null;
  comment?: { id: number; reply_to: number | null; text: string };
  suggestion?: { id: number; author: string | null; token_name: string | null; partly?: boolean };
  notified?: { user_id: string; name: string; kind: InboxKind }[];
}

function creditFor({ accepted }: Facts): ReviewData {
  const credit: VersionSummary["suggestion"] = JSON.parse(accepted ?? "null");
  return credit ? { suggestion: { id: credit.id, author: credit.created_by, token_name: credit.token_name } } : {};
}

/** What a comment or a suggestion adds to an event's data, or has in place of the item's. `url` is the item's. */
export async function reviewDataOf(db: Db, event: WebhookEvent, facts: Facts, url: string): Promise<ReviewData> {
  if (!isReviewEvent(event)) return creditFor(facts);
  const review = await findReviewFacts(db, facts.seq);
  const { comment_id, thread_id, suggestion_id, suggestion_token } = review;
  const data: ReviewData = { notified: review.notified.map(({ user_id, name, kind }) => ({ user_id, name, kind })) };
  const place: string[] = [];
  if (suggestion_id !== null) {
    const partly = event === "suggestion.accepted" ? review.partly === 1 : undefined;
    data.suggestion = { id: suggestion_id, author: review.suggested_by, token_name: suggestion_token, partly };
    place.push(`suggestion=${suggestion_id}`);
  }
  if (comment_id !== null) {
    data.comment = { id: comment_id, reply_to: thread_id === comment_id ? null : thread_id, text: review.text ?? "" };
    data.token_name = review.comment_token;
    place.push(`comment=${comment_id}`);
  } else if (event === "suggestion.created") {
    Object.assign(data, { token_name: suggestion_token, message: review.message });
  } else Object.assign(data, { token_name: review.notified[0]?.token_name ?? null, message: review.decision_message });
  return { ...data, url: `${url}?${place.join("&")}` };
}
