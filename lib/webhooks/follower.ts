import type { Db } from "@/db/dialect";
import type { LoggedChange } from "@/db/queries/changes";
import { findRevision } from "@/db/queries/revisions";
import { type Facts, findFacts } from "@/db/webhooks/facts";
import { hasActiveWebhooks, listActiveWebhooks, webhooksCursor } from "@/db/webhooks/webhooks";
import { eventOf, type WebhookEvent } from "@/lib/contract/webhook-events";
import type { Follower } from "@/lib/followers/follower";
import { isMove } from "@/lib/paths";
import { enqueue, type Occurrence } from "./queue";

/** Each can become a row for every webhook, and on SQLite saves wait while those are written. */
const changesInBatch = 250;

async function changesText(db: Db, facts: Facts) {
  const before = await findRevision(db, facts, facts.version - 1);
  const after = await findRevision(db, facts, facts.version);
  return before?.title !== after?.title || before?.body !== after?.body;
}

async function eventsOf(db: Db, { action }: LoggedChange, facts: Facts): Promise<WebhookEvent[]> {
  const event = eventOf(action);
  if (!event) return [];
  const { former_path, path, is_named } = facts;
  if (former_path === null || !isMove(former_path, path, is_named === 1)) return [event];
  return (await changesText(db, facts)) ? ["item.moved", event] : ["item.moved"];
}

/** Turns changes into deliveries. The sender takes them from there. */
export const webhooksFollower: Follower = {
  name: webhooksCursor,
  isNeeded: hasActiveWebhooks,

  async prepare(db, all) {
    const eventful = all.filter(({ action }) => eventOf(action));
    const changes = eventful.slice(0, changesInBatch);
    const seqs = changes.map(({ seq }) => seq);
    const known = await findFacts(db, seqs);
    const occurrences: Occurrence[] = [];
    for (const change of changes) {
      const facts = known.get(change.seq);
      if (facts) for (const event of await eventsOf(db, change, facts)) occurrences.push({ ...facts, event });
    }
    return {
      upTo: eventful.length > changes.length ? seqs.at(-1) : undefined,
      async write(tx) {
        for (const webhook of await listActiveWebhooks(tx)) await enqueue(tx, webhook, occurrences);
      },
    };
  },
};
