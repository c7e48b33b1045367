import { createHash } from "node:crypto";
import { z } from "zod";
import { getVersion } from "@/lib/content/reading/items";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import type { ToolContext } from "./tool";

// A receipt says which text an agent has been shown. A version's number would not, since a list gives it away and a
// read may be cut short. It holds a hash of that text, so any server can check it and none keeps a session.

/** Of one version's body, `from` to `to` was shown, in a read that goes on to `end`. */
export interface Seen {
  version: number;
  body: string;
  from: number;
  to: number;
  end: number;
}

export const receiptField = z.string({ error: "must be the receipt that `read` gave you. Call `read` first" }).max(200);

export function receiptOf(ref: ItemRef, { version, body, from, to, end }: Seen): string {
  const place = `v${version}.${from}.${to}.${end}`;
  const hash = createHash("sha256")
    .update(`${pathOf(ref)} ${place} `)
    .update(body.slice(from, to));
  return `${place}.${hash.digest("hex").slice(0, 12)}`;
}

export const receiptOfAll = (ref: ItemRef, version: number, body: string) =>
  receiptOf(ref, { version, body, from: 0, to: body.length, end: body.length });

export const isWhole = ({ body, from, to }: Seen) => from === 0 && to === body.length;

export async function checkReceipt({ database, caller }: ToolContext, ref: ItemRef, receipt: string) {
  const numbers = /^v(\d{1,15})\.(\d+)\.(\d+)\.(\d+)\./.exec(receipt)?.slice(1).map(Number) ?? [];
  const [version = 0, from = 0, to = 0, end = 0] = numbers;
  const read = await getVersion(database, caller, ref, version).catch((error) => {
    if (!isRefusal(error)) throw error;
  });
  const seen = read && { version, title: read.title, body: read.body, from, to, end };
  if (seen && receiptOf(ref, seen) === receipt) return seen;
  throw new Refusal("conflict", "That receipt is not from this page. Call `read`, and copy the receipt that it gives.");
}

export const readOn = "Call `read` with the receipt as `after` until `complete` is true";

/** `what` is the text that a write would replace. */
export function notSeen(what: string, advice: string) {
  return new Refusal(
    "conflict",
    `Nothing was written: the receipt does not show that you have read ${what}. ${advice}`,
  );
}

/** A merge applies only what differs from the receipt's text, so an agent would think it had undone something. */
export const nothingNew = () =>
  new Refusal(
    "conflict",
    "Nothing was written: you sent the text that your receipt is for, which changes nothing. To take back what was saved since, `read` the latest version and send your text with that receipt.",
  );

export const holdsMore = "The page holds text that you did not send. `read` it before you rewrite it again.";
