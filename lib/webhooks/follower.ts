import { findFacts } from "@/db/webhooks/facts";
import { hasActiveWebhooks, listActiveWebhooks, webhooksCursor } from "@/db/webhooks/webhooks";
import type { Follower } from "@/lib/followers/follower";
import { mayGiveEvents, type Occurrence, occurrencesOf } from "./events";
import { enqueue } from "./queue";

/** Each can become a row for every webhook, and on SQLite saves wait while those are written. */
const changesInBatch = 250;

/** Turns changes into deliveries. The sender takes them from there. */
export const webhooksFollower: Follower = {
  name: webhooksCursor,
  isNeeded: hasActiveWebhooks,

  async prepare(db, all) {
    const eventful = all.filter(mayGiveEvents);
    const changes = eventful.slice(0, changesInBatch);
    const seqs = changes.map(({ seq }) => seq);
    const known = await findFacts(db, seqs);
    const occurrences: Occurrence[] = [];
    for (const change of changes) {
      const facts = known.get(change.seq);
      if (facts) occurrences.push(...(await occurrencesOf(db, change, facts)));
    }
    return {
      upTo: eventful.length > changes.length ? seqs.at(-1) : undefined,
      async write(tx) {
        for (const webhook of await listActiveWebhooks(tx)) await enqueue(tx, webhook, occurrences);
      },
    };
  },
};
