import type { Db, Tx } from "../dialect";
import { lookup } from "../lookup";
import { changedAny, prepared } from "../prepared";
import type { Schema } from "../schema";

const receiptLookup = lookup<{ caller: string; key: string; now: string }>({
  caller: "text",
  key: "text",
  now: "text",
});

const findQuery = receiptLookup((db, { caller, key, now }) =>
  db
    .selectFrom("receipts")
    .select(["fingerprint", "receipt"])
    .where("caller", "=", caller)
    .where("key", "=", key)
    .where("expires_at", ">", now),
);

export const findReceipt = (db: Db, caller: string, key: string) =>
  findQuery(db, { caller, key, now: new Date().toISOString() });

const insertQuery = prepared<Schema["receipts"] & { now: string }>()(
  (db, { caller, key, fingerprint, expires_at, receipt, now }) =>
    db
      .insertInto("receipts")
      .values({ caller, key, fingerprint, expires_at, receipt })
      .onConflict((conflict) =>
        conflict
          .columns(["caller", "key"])
          .doUpdateSet({ fingerprint, expires_at, receipt })
          .where("receipts.expires_at", "<=", now),
      ),
);

/** False when the key is taken. */
export const insertReceipt = (tx: Tx, receipt: Schema["receipts"]) =>
  insertQuery(tx, { ...receipt, now: new Date().toISOString() }).then(changedAny);
