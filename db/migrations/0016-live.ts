import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Items that people write in together, what they typed, and their editors. */
export async function live(tx: Tx) {
  const { integer } = tx.dialect.types;
  const itemKey = `item_key ${integer} not null references items (key)`;
  await run(
    tx,
    `create table live_items (
      ${itemKey} primary key, is_on integer not null, setting_version ${integer} not null,
      step ${integer} not null, base_step ${integer} not null, carried text, saved_step ${integer} not null,
      restored_step ${integer} not null, editors_version ${integer} not null,
      unsaved_since text, typed_at text, sitting ${integer}, checkpointed_at text)`,
  );
  await run(tx, "create index live_items_unsaved on live_items (unsaved_since) where unsaved_since is not null");
  await run(
    tx,
    `create table live_steps (
      ${itemKey}, step ${integer} not null, connection text, user_id text, name text, stored_at text not null,
      changes text not null, primary key (item_key, step))`,
  );
  await run(
    tx,
    `create table live_editors (
      ${itemKey}, caller text not null, editor text not null, connection text, name text, count ${integer} not null,
      cursor text, cursor_step ${integer} not null, seen_at text not null, primary key (item_key, caller, editor))`,
  );
}
