import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Webhooks, and what has been and is to be sent to each. */
export async function webhooks(tx: Tx) {
  const { integer } = tx.dialect.types;
  await run(
    tx,
    `create table webhooks (
      id text not null primary key, version ${integer} not null, url text not null, events text not null,
      folder text not null, format text not null, active integer not null, secret text not null, origin text not null,
      since_seq ${integer} not null, created_at text not null, created_by text,
      failures integer not null default 0, resting_until text, claimed_until text)`,
  );
  await run(
    tx,
    `create table deliveries (
      webhook_id text not null references webhooks (id), number ${integer} not null, id text not null,
      event text not null, item_key ${integer} references items (key), first_seq ${integer}, seq ${integer},
      sitting ${integer}, typists text, state text not null, attempts integer not null, status integer, error text,
      created_at text not null, due_at text, finished_at text, primary key (webhook_id, number))`,
  );
  for (const index of [
    "deliveries_due on deliveries (webhook_id, due_at, number) where due_at is not null",
    "deliveries_finished on deliveries (webhook_id, finished_at, number) where finished_at is not null",
    "deliveries_gathering on deliveries (webhook_id) where sitting is not null",
  ]) {
    await run(tx, `create index ${index}`);
  }
}
