import type { Db } from "@/db/dialect";
import { findFacts } from "@/db/webhooks/facts";
import type { DeliveryTable } from "@/db/webhooks/tables";
import { pathOf } from "@/lib/contract/collections";
import { testEvent } from "@/lib/contract/webhook-events";
import { reviewDataOf } from "./review-payload";

export const typistsIn = ({ typists }: Pick<DeliveryTable, "typists">): string[] => JSON.parse(typists ?? "[]");

/** The JSON form of these deliveries, without those that may no longer be sent. */
export async function payloadsOf(db: Db, deliveries: DeliveryTable[], origin: string) {
  const seqs = deliveries.flatMap(({ first_seq, seq }) => [first_seq, seq]);
  const known = await findFacts(db, seqs);
  const payloads = [];
  for (const delivery of deliveries) {
    const { event: type } = delivery;
    const facts = known.get(delivery.seq);
    if (!facts || type === testEvent) continue;
    const { collection, id, version, title, path, token_name, message } = facts;
    const formerPath = known.get(delivery.first_seq)?.former_path ?? path;
    const url = `${origin}/read${pathOf(facts)}`;
    const data = {
      collection,
      id,
      version,
      title,
      path,
      previous_path: formerPath === path ? null : formerPath,
      url,
      author: facts.changed_by,
      typists: typistsIn(delivery),
      token_name,
      message,
      ...(await reviewDataOf(db, type, facts, url)),
    };
    payloads.push({ type, timestamp: facts.changed_at, data });
  }
  return payloads;
}

export type Payload = Awaited<ReturnType<typeof payloadsOf>>[number];
