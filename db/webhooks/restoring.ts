import type { Tx } from "../dialect";
import { cancelWaiting } from "./deliveries";
import { deleteWebhook, listWebhooks, updateWebhook } from "./webhooks";

/** What waits in a backup has most likely been sent since, and its item may have been closed. */
export async function restartWebhooks(tx: Tx, fresh: number) {
  for (const { id } of await listWebhooks(tx)) {
    await updateWebhook(tx, id, { version: fresh, since_seq: fresh, resting_until: null, claimed_until: null });
    await cancelWaiting(tx, id, "The workspace was restored from a backup.");
  }
}

/** Removes the webhooks that a later database lacks, and pauses those that differ there. Returns how many. */
export async function revokeWebhooks(tx: Tx, laterVersions: Map<string, number>) {
  const outdated = (await listWebhooks(tx)).filter(({ id, version }) => laterVersions.get(id) !== version);
  for (const { id } of outdated) {
    await (laterVersions.has(id) ? updateWebhook(tx, id, { active: 0 }) : deleteWebhook(tx, id));
  }
  return outdated.length;
}
