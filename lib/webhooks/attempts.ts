import type { Tx } from "@/db/dialect";
import * as queue from "@/db/webhooks/deliveries";
import { findWebhook, updateWebhook, type WebhookRow } from "@/db/webhooks/webhooks";
import { testEvent } from "@/lib/contract/webhook-events";
import { type Deliveries, messageFor, mostChatMessages } from "./messages";
import { answerSeconds, type Message, type Result } from "./post";
import { inSeconds, longestWaitDays, restAfterFailures, restOfChat, retryAt } from "./schedule";

/** Long enough for an attempt and for storing its result. After a crash, the webhook waits this long. */
export const claimSeconds = 2 * answerSeconds;

/** How many of the due deliveries are looked at in one go. A chat's summary may stand for them all. */
const lookAhead = { json: 10, chat: 10_000 };

export interface Attempt {
  /** As it was when the attempt started. */
  webhook: WebhookRow;
  deliveries: Deliveries;
  message: Message;
}

const numbersOf = (deliveries: { number: number }[]) => deliveries.map(({ number }) => number);

/** When a webhook can next be sent to, or "" for at once. */
export const freeAt = ({ resting_until, claimed_until }: WebhookRow) =>
  [resting_until ?? "", claimed_until ?? ""].sort()[1] as string;

/** Takes what is due next, and keeps the webhook from every other server until `settle`. */
export async function claim(tx: Tx, webhookId: string, publicUrl?: string): Promise<Attempt | undefined> {
  const now = new Date().toISOString();
  const found = await findWebhook(tx, webhookId);
  if (!found?.active || freeAt(found) > now) return undefined;

  const due = await queue.listDue(tx, webhookId, now, lookAhead[found.format]);
  const closed = numbersOf(due.filter(({ may_be_sent }) => !may_be_sent));
  if (closed.length > 0) {
    const ending = queue.finishedAs("cancelled", "The item was made private or erased, or the comment was deleted.");
    await queue.updateDeliveries(tx, webhookId, closed, ending);
    await queue.trimLog(tx, webhookId);
    return claim(tx, webhookId, publicUrl);
  }

  const [first, ...others] = due;
  if (!first) return undefined;
  const isSummary = found.format === "chat" && due.length > mostChatMessages && first.event !== testEvent;
  const deliveries: Deliveries = isSummary ? [first, ...others.filter(({ event }) => event !== testEvent)] : [first];
  const message = await messageFor(tx, found, deliveries, publicUrl);
  if (!message) return undefined;
  await queue.startAttempt(tx, webhookId, numbersOf(deliveries));
  return {
    webhook: await updateWebhook(tx, webhookId, { claimed_until: inSeconds(claimSeconds) }),
    deliveries,
    message,
  };
}

/** Logs a result. `next` is the time of the next attempt, if there is to be one. */
export async function logResult(tx: Tx, deliveries: Deliveries, { status, error }: Result, next?: string) {
  const [{ webhook_id }] = deliveries;
  const outcome = error && next ? { error, due_at: next } : queue.finishedAs(error ? "failed" : "delivered", error);
  await queue.updateDeliveries(tx, webhook_id, numbersOf(deliveries), { ...outcome, status });
  await queue.trimLog(tx, webhook_id);
}

/** The receiver is known to work, or is another one, so nothing waits for its back-off any longer. */
export async function endBackOff(tx: Tx, webhookId: string) {
  await queue.retryAtOnce(tx, webhookId);
  await updateWebhook(tx, webhookId, { failures: 0, resting_until: null });
}

async function noteSuccess(tx: Tx, { id, failures, format }: WebhookRow, deliveries: Deliveries) {
  // One or two failures may have been a delivery's own, and more an outage.
  if (failures > 2) await queue.retryAtOnce(tx, id);
  const resting_until = format === "chat" ? inSeconds(restOfChat(deliveries.length)) : null;
  await updateWebhook(tx, id, { failures: 0, resting_until });
}

async function noteFailure(tx: Tx, { id, version, failures }: WebhookRow, { status, retryAfterSeconds }: Result) {
  const resting_until = inSeconds(restAfterFailures(failures + 1, retryAfterSeconds));
  await updateWebhook(tx, id, { failures: failures + 1, resting_until });
  await queue.failOlderThan(tx, id, inSeconds(-longestWaitDays * 86_400), `It waited for ${longestWaitDays} days.`);
  if (status !== 410) return;
  await updateWebhook(tx, id, { active: 0, version: version + 1 });
  await queue.cancelWaiting(tx, id, "The receiver answered 410 Gone, so the webhook was paused.");
}

/** Stores how an attempt went, and frees its webhook. */
export async function settle(tx: Tx, { webhook: claimed, deliveries }: Attempt, result: Result) {
  const webhook = await findWebhook(tx, claimed.id);
  // It was removed, or the claim ran out and another server has taken over.
  if (webhook?.claimed_until !== claimed.claimed_until) return;
  await updateWebhook(tx, webhook.id, { claimed_until: null });

  const [first] = deliveries;
  const stillWaits = (await queue.findDelivery(tx, webhook.id, first.number))?.state === "waiting";
  const attempts = Math.min(...deliveries.map(({ attempts }) => attempts)) + 1;
  if (stillWaits || !result.error) await logResult(tx, deliveries, result, retryAt(attempts));
  if (webhook.url !== claimed.url) return;
  await (result.error ? noteFailure(tx, webhook, result) : noteSuccess(tx, webhook, deliveries));
}
