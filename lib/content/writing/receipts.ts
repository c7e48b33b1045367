import type { Database } from "@/db/database";
import type { Db, Tx } from "@/db/dialect";
import { findReceipt, insertReceipt } from "@/db/queries/receipts";
import { fromNow } from "@/db/time";
import { type Caller, callerKey } from "@/lib/access/caller";
import { isUnrestricted } from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";
import type { ImportAnswer } from "@/lib/contract/imports";
import { limits } from "@/lib/contract/limits";
import { Refusal } from "@/lib/contract/refusal";
import type { Saved, WriteOutcome } from "../outcome";

/** What an idempotency key remembers of its write: which versions it made, never their text. */
export interface Receipt {
  versions: (ItemRef & { version: number })[];
  /** The answer itself, for sharing, publishing and files, which make no version of an item. */
  answer?: { etag: string };
  /** The id of a comment or a suggestion. */
  review?: number;
  /** A webhook's test. */
  delivery?: { webhook_id: string; number: number };
  imported?: Pick<ImportAnswer, "outcome" | "note">;
}

export interface Idempotency {
  key: string;
  /** Tells a resend from another request under the same key. */
  fingerprint: string;
}

export interface Writer {
  database: Database;
  caller: Caller;
  idempotency?: Idempotency;
}

export const receiptFor = (...saves: Saved[]): Receipt => ({
  versions: saves.map(({ ref, item }) => ({ ...ref, version: item.version })),
});

export const keyReused = () =>
  new Refusal(
    "idempotency-key-reused",
    "This Idempotency-Key was used for a different request in the last 24 hours. Use a new key for each new write.",
  );

/** A replay skips the checks of its write, so a token that is held to less does not share its holder's keys. */
const keyOwner = (caller: Caller) =>
  isUnrestricted(caller) ? callerKey(caller) : `${callerKey(caller)} ${caller.credentialId}`;

export async function earlierReceipt(db: Db, caller: Caller, { key, fingerprint }: Idempotency) {
  const found = await findReceipt(db, keyOwner(caller), key);
  if (found && found.fingerprint !== fingerprint) throw keyReused();
  return found && (JSON.parse(found.receipt) as Receipt);
}

export const receiptRow = (caller: Caller, idempotency: Idempotency, receipt: Receipt) => ({
  ...idempotency,
  caller: keyOwner(caller),
  expires_at: fromNow(limits.idempotencyHours * 3_600_000),
  receipt: JSON.stringify(receipt),
});

/** Commits `work` together with its receipt. If a twin request took the key first, nothing is kept. */
export function commit<Result>(
  { database, caller, idempotency }: Writer,
  work: (tx: Tx) => Promise<Result>,
  receiptOf: (result: Result) => Receipt | undefined,
): Promise<Result> {
  if (!idempotency) return database.write(work);
  return database.write(async (tx) => {
    const result = await work(tx);
    const receipt = receiptOf(result);
    if (!receipt) return result;
    if (await insertReceipt(tx, receiptRow(caller, idempotency, receipt))) return result;
    throw keyReused();
  });
}

export const commitItem = (writer: Writer, work: (tx: Tx) => Promise<WriteOutcome>) =>
  commit(writer, work, (outcome) => (outcome.kind === "saved" ? receiptFor(outcome) : undefined));

export const commitSetting = <Answer extends { etag: string }>(writer: Writer, work: (tx: Tx) => Promise<Answer>) =>
  commit(writer, work, (answer) => ({ versions: [], answer }));
