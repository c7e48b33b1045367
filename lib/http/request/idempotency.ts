import { createHash } from "node:crypto";
import { earlierReceipt, type Idempotency, type Receipt, type Writer } from "@/lib/content/writing/receipts";
import type { Endpoint } from "@/lib/contract/endpoints/endpoint";
import { limits } from "@/lib/contract/limits";
import { invalidField, isRefusal } from "@/lib/contract/refusal";
import type { Exchange } from "../exchange";

async function idempotencyOf({ request, upload }: Exchange, endpoint: Endpoint, header: string): Promise<Idempotency> {
  const key = /^"(.*)"$/.exec(header)?.[1] ?? header;
  if (key === "" || key.length > limits.idempotencyKeyCharacters) {
    throw invalidField("Idempotency-Key", `must be 1 to ${limits.idempotencyKeyCharacters} characters`);
  }
  const { pathname, search } = new URL(request.url);
  const fingerprint = createHash("sha256")
    .update(`${request.method} ${pathname}${search}\n${request.headers.get("if-match") ?? ""}\n`)
    // A file is too large to read ahead. Its replay compares the hash.
    .update(endpoint.bodyIsFile ? (request.headers.get("if-none-match") ?? "") : await upload.bytes())
    .digest("base64url");
  return { key, fingerprint };
}

/** Gives `writer` the request's Idempotency-Key and runs `write`, unless that key has a receipt to `replay`. */
export async function onlyOnce<Answer>(
  exchange: Exchange,
  endpoint: Endpoint,
  writer: Writer,
  write: () => Promise<Answer>,
  replay: (receipt: Receipt) => Promise<Answer>,
): Promise<Answer> {
  const header = exchange.request.headers.get("idempotency-key");
  if (header === null) return write();

  const { database, caller } = writer;
  const idempotency = await idempotencyOf(exchange, endpoint, header);
  let receipt = await earlierReceipt(database, caller, idempotency);
  if (!receipt) {
    try {
      writer.idempotency = idempotency;
      return await write();
    } catch (error) {
      // A twin that was still in flight at the first look may be the very write that made this one stale.
      receipt = isRefusal(error) ? await earlierReceipt(database, caller, idempotency) : undefined;
      if (!receipt) throw error;
    }
  }
  return replay(receipt);
}
