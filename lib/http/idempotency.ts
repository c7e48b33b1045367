import { createHash } from "node:crypto";
import { findRevision } from "@/db/queries/revisions";
import { earlierReceipt, type Idempotency, type Receipt, type Writer } from "@/lib/content/receipts";
import type { Item } from "@/lib/contract/items";
import { limits } from "@/lib/contract/limits";
import { invalidField, isRefusal } from "@/lib/contract/refusal";
import type { Exchange, Handler } from "./exchange";
import { missingItem } from "./outcomes";
import { presentItem } from "./presenters";
import { type Reply, tagged } from "./reply";
import { targetHead } from "./target";

async function idempotencyOf({ request, body }: Exchange, header: string): Promise<Idempotency> {
  const key = /^"(.*)"$/.exec(header)?.[1] ?? header;
  if (key === "" || key.length > limits.idempotencyKeyCharacters) {
    throw invalidField("Idempotency-Key", `must be 1 to ${limits.idempotencyKeyCharacters} characters`);
  }
  const { pathname, search } = new URL(request.url);
  const fingerprint = createHash("sha256")
    .update(`${request.method} ${pathname}${search}\n${request.headers.get("if-match") ?? ""}\n`)
    .update(await body.bytes())
    .digest("base64url");
  return { key, fingerprint };
}

export type Replay = (exchange: Exchange, receipt: Receipt) => Promise<Reply>;

/** A write that takes an Idempotency-Key. `replay` gives the first answer again, from its receipt. */
export function idempotent(write: (exchange: Exchange, writer: Writer) => Promise<Reply>, replay: Replay): Handler {
  return async (exchange) => {
    const { caller, request, runtime } = exchange;
    const { database } = runtime;
    const header = request.headers.get("idempotency-key");
    if (header === null) return write(exchange, { database, caller });

    const idempotency = await idempotencyOf(exchange, header);
    let receipt = await earlierReceipt(database, caller, idempotency);
    if (!receipt) {
      try {
        return await write(exchange, { database, caller, idempotency });
      } catch (error) {
        // A twin that was still in flight at the first look may be the very write that made this one stale.
        receipt = isRefusal(error) ? await earlierReceipt(database, caller, idempotency) : undefined;
        if (!receipt) throw error;
      }
    }
    return replay(exchange, receipt);
  };
}

export const onlyVersionOf = ({ versions }: Receipt) => versions[0] as Receipt["versions"][number];

/** The item as a write left it, so long as the caller may still read it. */
export async function replayedItem(exchange: Exchange, receipt: Receipt): Promise<Item> {
  const { version, ...ref } = onlyVersionOf(receipt);
  const head = await targetHead(exchange, ref);
  const revision = await findRevision(exchange.runtime.database, ref, version);
  if (!revision) throw missingItem(ref.collection);
  return presentItem({ ...head, ...revision });
}

export const replayItem: Replay = async (exchange, receipt) => tagged(await replayedItem(exchange, receipt));

export const replaySetting: Replay = async (exchange, { answer }) => {
  await targetHead(exchange);
  return tagged(answer as { etag: string });
};
