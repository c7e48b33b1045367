import type { Db } from "@/db/dialect";
import { findFacts } from "@/db/webhooks/facts";
import type { DeliveryTable } from "@/db/webhooks/tables";
import { pathOf } from "@/lib/contract/collections";
import { testEvent } from "@/lib/contract/webhook-events";

export const typistsIn = ({ typists }: Pick<DeliveryTable, "typists">): string[] => JSON.parse(typists ?? "[]");

/** The JSON form of these deliveries, without those whose item may no longer be sent. */
export async function payloadsOf(db: Db, deliveries: DeliveryTable[], origin: string) {
  const seqs = deliveries.flatMap(({ first_seq, seq }) => [first_seq, seq]);
  const known = await findFacts(db, seqs);
  return deliveries.flatMap((delivery) => {
    const { event: type } = delivery;
    const facts = known.get(delivery.seq);
    if (!facts || type === testEvent) return [];
    const { collection, id, version, title, path, token_name, message } = facts;
    const formerPath = known.get(delivery.first_seq)?.former_path ?? path;
    const data = {
      collection,
      id,
      version,
      title,
      path,
      previous_path: formerPath === path ? null : formerPath,
      url: `${origin}/read${pathOf(facts)}`,
      author: facts.changed_by,
      typists: typistsIn(delivery),
      token_name,
      message,
    };
    return { type, timestamp: facts.changed_at, data };
  });
}

export type Payload = Awaited<ReturnType<typeof payloadsOf>>[number];
