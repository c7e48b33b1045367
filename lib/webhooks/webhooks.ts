import { randomUUID } from "node:crypto";
import type { Db, Tx } from "@/db/dialect";
import { lastChangeSeq } from "@/db/queries/changes";
import { flagOf } from "@/db/schema";
import { cancelWaiting, countWaiting } from "@/db/webhooks/deliveries";
import * as stored from "@/db/webhooks/webhooks";
import type { Caller } from "@/lib/access/caller";
import { requirePermission } from "@/lib/access/permissions";
import { staleSetting } from "@/lib/content/refusals";
import { commit, commitSetting, type Receipt, type Writer } from "@/lib/content/writing/receipts";
import { limits } from "@/lib/contract/limits";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import { type WebhookEvent, webhookEventNames } from "@/lib/contract/webhook-events";
import type { NewWebhook, Webhook, WebhookChanges, WebhookRequest } from "@/lib/contract/webhooks";
import type { AllowedHosts } from "./addresses";
import { endBackOff } from "./attempts";
import { newSigningSecret } from "./messages";
import { allowedAddresses, notAllowed } from "./post";

type Tags = readonly string[] | "any" | undefined;

/** Where the admin reached the workspace, and what the operator lets webhooks reach. */
interface Surroundings {
  origin: string;
  allowedHosts: AllowedHosts;
}

const requireManager = (caller: Caller) => requirePermission(caller, "writing-admin");

async function present(db: Db, row: stored.WebhookRow): Promise<Webhook> {
  const { id, url, folder, format, failures, created_at, created_by } = row;
  const [events, active, waiting] = [JSON.parse(row.events), row.active === 1, await countWaiting(db, id)];
  const etag = `"w${row.version}"`;
  return { id, url, events, folder, format, active, waiting, failures, created_at, created_by, etag };
}

export async function managedWebhook(db: Db, caller: Caller, id: string) {
  requireManager(caller);
  const webhook = await stored.findWebhook(db, id);
  if (!webhook)
    throw new Refusal("not-found", "There is no such webhook. GET /webhooks lists the ones that there are.");
  return webhook;
}

/** Locks a webhook that one of `tags` names as it is. */
async function lockedAt(tx: Tx, caller: Caller, id: string, tags: Tags) {
  await stored.lockWebhooks(tx);
  const webhook = await managedWebhook(tx, caller, id);
  if (!tags) throw new Refusal("precondition-required", "Read the webhook with GET, and send its `etag` as If-Match.");
  const current = await present(tx, webhook);
  if (tags !== "any" && !tags.includes(current.etag)) throw staleSetting(current);
  return webhook;
}

/** Only to tell the admin early: each attempt checks again. So a name that does not resolve now can pass. */
async function checkAddress(url: string, allowed: AllowedHosts) {
  const addresses = await allowedAddresses(new URL(url), allowed, AbortSignal.timeout(3000)).catch(() => undefined);
  if (addresses?.length === 0) throw invalidField("url", notAllowed);
}

/** The change after which a webhook that starts now hears. The log is not followed while nothing listens. */
async function startListening(tx: Tx) {
  if (!(await stored.hasActiveWebhooks(tx))) await stored.skipPastChanges(tx);
  return lastChangeSeq(tx);
}

const eventsAsStored = (events: WebhookEvent[]) =>
  JSON.stringify(webhookEventNames.filter((name) => events.includes(name)));

export async function getWebhooks(db: Db, caller: Caller) {
  requireManager(caller);
  return Promise.all((await stored.listWebhooks(db)).map((row) => present(db, row)));
}

export const getWebhook = async (db: Db, caller: Caller, id: string) =>
  present(db, await managedWebhook(db, caller, id));

export async function createWebhook(writer: Writer, request: WebhookRequest, { origin, allowedHosts }: Surroundings) {
  requireManager(writer.caller);
  const { url, events = webhookEventNames, folder = "", format = "json" } = request;
  await checkAddress(url, allowedHosts);
  return commitSetting(writer, async (tx): Promise<NewWebhook> => {
    await stored.lockWebhooks(tx);
    if ((await stored.listWebhooks(tx)).length >= limits.webhooks) {
      throw new Refusal("conflict", `A workspace has at most ${limits.webhooks} webhooks. Remove one first.`);
    }
    const row = await stored.insertWebhook(tx, {
      id: randomUUID(),
      version: 1,
      url,
      events: eventsAsStored(events),
      folder,
      format,
      active: 1,
      secret: newSigningSecret(),
      origin,
      since_seq: await startListening(tx),
      created_at: new Date().toISOString(),
      created_by: writer.caller.name,
    });
    return { ...(await present(tx, row)), secret: row.secret };
  });
}

export async function changeWebhook(writer: Writer, id: string, tags: Tags, changes: WebhookChanges, at: Surroundings) {
  const { url, events, folder, format, active } = changes;
  const seen = await managedWebhook(writer.database, writer.caller, id);
  if (url !== undefined && url !== seen.url) await checkAddress(url, at.allowedHosts);
  return commitSetting(writer, async (tx) => {
    const before = await lockedAt(tx, writer.caller, id, tags);
    const isResumed = active && !before.active;
    if (active === false) await cancelWaiting(tx, id, "The webhook was paused.");
    if (isResumed || (url !== undefined && url !== before.url)) await endBackOff(tx, id);
    const after = await stored.updateWebhook(tx, id, {
      version: before.version + 1,
      url,
      events: events && eventsAsStored(events),
      folder,
      format,
      active: active === undefined ? undefined : flagOf(active),
      origin: at.origin,
      since_seq: isResumed ? await startListening(tx) : undefined,
    });
    return present(tx, after);
  });
}

export function removeWebhook(writer: Writer, id: string, tags: Tags) {
  const remove = (tx: Tx) => lockedAt(tx, writer.caller, id, tags).then(() => stored.deleteWebhook(tx, id));
  return commit(writer, remove, () => ({ versions: [] }));
}

/** The first answer again, for someone who still manages webhooks. */
export function replayWebhook<Answer>(caller: Caller, { answer }: Receipt) {
  requireManager(caller);
  return answer as Answer;
}
