import { randomUUID } from "node:crypto";
import type { Db, Tx } from "@/db/dialect";
import { findDelivery, insertDeliveries, lastDeliveryNumber, listDeliveries } from "@/db/webhooks/deliveries";
import { type Facts, findFacts } from "@/db/webhooks/facts";
import type { DeliveryTable } from "@/db/webhooks/tables";
import { findWebhook, lockWebhooks, type WebhookRow, writeAside } from "@/db/webhooks/webhooks";
import type { Caller } from "@/lib/access/caller";
import { commit, type Receipt, type Writer } from "@/lib/content/writing/receipts";
import type { PageQuery } from "@/lib/contract/fields";
import { toPage } from "@/lib/contract/page";
import { Refusal } from "@/lib/contract/refusal";
import { testEvent } from "@/lib/contract/webhook-events";
import type { Delivery } from "@/lib/contract/webhooks";
import { claimSeconds, endBackOff, logResult } from "./attempts";
import { messageFor } from "./messages";
import type { Message } from "./post";
import { newDelivery } from "./queue";
import { inSeconds } from "./schedule";
import type { WebhookSender } from "./sender";
import { managedWebhook } from "./webhooks";

function present({ resting_until }: WebhookRow, row: DeliveryTable, facts?: Facts): Delivery {
  const { id, event, state, attempts, status, error, created_at, due_at } = row;
  const item = facts
    ? { collection: facts.collection, id: facts.id, version: facts.version, title: facts.title }
    : null;
  const next_attempt_at = due_at && resting_until && resting_until > due_at ? resting_until : due_at;
  return { id, event, item, state, attempts, status, error, created_at, next_attempt_at };
}

export async function getDeliveries(db: Db, caller: Caller, id: string, page: PageQuery) {
  const webhook = await managedWebhook(db, caller, id);
  const rows = await listDeliveries(db, id, page);
  const seqs = rows.map(({ seq }) => seq);
  const known = await findFacts(db, seqs);
  return toPage(
    rows,
    page.limit,
    (row) => row.number,
    (row) => present(webhook, row, known.get(row.seq)),
  );
}

/** A test as it stands now. */
export async function replayTest(db: Db, caller: Caller, { delivery }: Pick<Receipt, "delivery">) {
  const { webhook_id, number } = delivery as NonNullable<Receipt["delivery"]>;
  const webhook = await managedWebhook(db, caller, webhook_id);
  const row = await findDelivery(db, webhook_id, number);
  if (!row) throw new Refusal("not-found", "That test is no longer in the log.");
  return present(webhook, row);
}

async function startTest(tx: Tx, caller: Caller, id: string) {
  await lockWebhooks(tx);
  const webhook = await managedWebhook(tx, caller, id);
  const fresh = newDelivery(id, (await lastDeliveryNumber(tx, id)) + 1, randomUUID(), new Date().toISOString());
  // It comes due only if this server dies first.
  const test: DeliveryTable = { ...fresh, event: testEvent, attempts: 1, due_at: inSeconds(claimSeconds) };
  await insertDeliveries(tx, [test]);
  return { webhook, test, delivery: { webhook_id: id, number: test.number } };
}

/** Sends a test past whatever waits, even to a paused webhook. One that fails is not tried again. */
export async function sendTest(writer: Writer, sender: WebhookSender, id: string) {
  const { database, caller } = writer;
  const { webhook, test, delivery } = await commit(
    writer,
    (tx) => startTest(tx, caller, id),
    ({ delivery }) => ({ versions: [], delivery }),
  );
  const message = await messageFor(database, webhook, [test], sender.settings.publicUrl);
  const result = await sender.post(webhook.url, message as Message);
  await writeAside(database, async (tx) => {
    await logResult(tx, [test], result);
    if (!result.error && (await findWebhook(tx, id))) await endBackOff(tx, id);
  });
  sender.wake();
  return replayTest(database, caller, { delivery });
}
