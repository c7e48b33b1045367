import type { Tx } from "@/db/dialect";
import {
  failUpTo,
  insertDeliveries,
  lastDeliveryNumber,
  listGathering,
  updateDeliveries,
} from "@/db/webhooks/deliveries";
import type { DeliveryTable } from "@/db/webhooks/tables";
import type { WebhookRow } from "@/db/webhooks/webhooks";
import { hashOf } from "@/lib/access/secrets";
import { limits } from "@/lib/contract/limits";
import { isReviewEvent, type WebhookEvent } from "@/lib/contract/webhook-events";
import { isInside } from "@/lib/paths";
import type { Occurrence } from "./events";
import { typistsIn } from "./payload";
import { sittingDueAt } from "./schedule";

/** Its id follows from `cause`, so a change that is queued again after a crash keeps its id. */
export const newDelivery = (webhookId: string, number: number, cause: string, at: string) => ({
  webhook_id: webhookId,
  number,
  id: `msg_${hashOf(`${webhookId} ${cause}`).slice(0, 32)}`,
  item_key: null,
  first_seq: null,
  seq: null,
  sitting: null,
  typists: null,
  state: "waiting" as const,
  attempts: 0,
  status: null,
  error: null,
  created_at: at,
  due_at: at,
  finished_at: null,
});

function deliveryOf(webhookId: string, number: number, occurrence: Occurrence, at: string): DeliveryTable {
  const { event, key, seq, typists } = occurrence;
  const delivery = newDelivery(webhookId, number, `${seq} ${event}`, at);
  return { ...delivery, event, item_key: key, first_seq: seq, seq, typists };
}

function gather(delivery: DeliveryTable, occurrence: Occurrence) {
  delivery.seq = occurrence.seq;
  delivery.sitting = occurrence.sitting;
  delivery.typists = JSON.stringify([...new Set([delivery, occurrence].flatMap(typistsIn))]);
  delivery.due_at = sittingDueAt(delivery.created_at, occurrence.changed_at);
}

const concerns = ({ since_seq, folder }: WebhookRow, { seq, path, former_path }: Occurrence) =>
  seq > since_seq && (isInside(path, folder) || isInside(former_path ?? path, folder));

/** Adds a delivery for each occurrence that the webhook asks for. The versions of a sitting share one. */
export async function enqueue(tx: Tx, webhook: WebhookRow, all: Occurrence[]) {
  const events: WebhookEvent[] = JSON.parse(webhook.events);
  const isWanted = ({ event, coveredBy }: Occurrence) =>
    events.includes(event) && !(webhook.format === "chat" && coveredBy.some((other) => events.includes(other)));
  const occurrences = all.filter((occurrence) => isWanted(occurrence) && concerns(webhook, occurrence));
  if (occurrences.length === 0) return;
  const now = new Date().toISOString();
  const last = await lastDeliveryNumber(tx, webhook.id);
  const gathering = new Map((await listGathering(tx, webhook.id)).map((delivery) => [delivery.item_key, delivery]));
  const added: DeliveryTable[] = [];
  const changed = new Set<DeliveryTable>();

  for (const occurrence of occurrences) {
    const { key, event } = occurrence;
    const sitting = event === "item.edited" ? occurrence.sitting : null;
    const open = isReviewEvent(event) ? undefined : gathering.get(key);
    if (open && sitting === open.sitting) {
      gather(open, occurrence);
      changed.add(open);
      continue;
    }
    // A sitting goes on past a program's edit and past review. Anything else, such as a deletion, must not overtake it.
    if (open && (event !== "item.edited" || sitting !== null)) {
      changed.add(Object.assign(open, { sitting: null, due_at: open.created_at }));
      gathering.delete(key);
    }
    const delivery = deliveryOf(webhook.id, last + added.length + 1, occurrence, now);
    added.push(delivery);
    if (sitting === null) continue;
    gather(delivery, occurrence);
    gathering.set(key, delivery);
  }

  await insertDeliveries(tx, added);
  for (const { number, seq, sitting, typists, due_at } of changed) {
    if (number <= last) await updateDeliveries(tx, webhook.id, [number], { seq, sitting, typists, due_at });
  }
  const overflow = last + added.length - limits.deliveriesWaiting;
  if (overflow > 0) await failUpTo(tx, webhook.id, overflow, "Too many later deliveries were waiting.");
}
