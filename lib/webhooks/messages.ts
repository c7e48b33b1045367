import { randomBytes } from "node:crypto";
import { Webhook as Signer } from "standardwebhooks";
import type { Db } from "@/db/dialect";
import type { DeliveryTable } from "@/db/webhooks/tables";
import type { WebhookRow } from "@/db/webhooks/webhooks";
import { testEvent } from "@/lib/contract/webhook-events";
import { chatSummary, chatTest, chatText } from "./chat";
import { payloadsOf } from "./payload";
import type { Message } from "./post";

/** A chat gets more changes than this at once as a summary, which names this many. */
export const mostChatMessages = 5;

/** One delivery, or the many that a chat's summary stands for. */
export type Deliveries = [DeliveryTable, ...DeliveryTable[]];

export const newSigningSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

async function contentOf(db: Db, { format }: WebhookRow, deliveries: Deliveries, origin: string) {
  const [{ event, created_at }] = deliveries;
  if (event === testEvent) {
    return format === "chat"
      ? { text: chatTest(origin) }
      : { type: event, timestamp: created_at, data: { url: origin } };
  }
  const payloads = await payloadsOf(db, deliveries.slice(0, mostChatMessages), origin);
  const [first] = payloads;
  if (!first || format === "json") return first;
  return { text: deliveries.length > 1 ? chatSummary(payloads, deliveries.length, origin) : chatText(first) };
}

/** Signed for an attempt that starts now. Undefined if it may no longer be sent. */
export async function messageFor(db: Db, webhook: WebhookRow, deliveries: Deliveries, publicUrl?: string) {
  const content = await contentOf(db, webhook, deliveries, publicUrl ?? webhook.origin);
  if (!content) return undefined;
  const [{ id }] = deliveries;
  const [body, now] = [JSON.stringify(content), new Date()];
  const headers = {
    "content-type": "application/json",
    "user-agent": "Keepboth",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Signer(webhook.secret).sign(id, now, body),
  };
  return { headers, body } satisfies Message;
}
