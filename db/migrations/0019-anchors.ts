import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Where comments' passages have got to. */
export async function anchors(tx: Tx) {
  const { integer } = tx.dialect.types;
  await run(tx, `create table anchors (item_key ${integer} primary key references items (key), places text not null)`);
  await run(tx, "alter table comments add column first_place text");
}
