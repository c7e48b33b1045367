import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Each person's pinned items. */
export async function pins(tx: Tx) {
  await run(
    tx,
    `create table pins (
      caller text not null, item_key ${tx.dialect.types.integer} not null references items (key),
      pinned_at text not null, primary key (caller, item_key))`,
  );
  await run(tx, "create index pins_item on pins (item_key)");
}
