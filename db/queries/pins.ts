import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { summaryColumns } from "./items";
import { readableBy } from "./readable";

export interface Pinner {
  /** See `callerKey`. */
  caller: string;
  userId: string | null;
}

/** A pin outlasts the trash and a loss of access, out of sight. */
const shownPins = (db: Db, { caller, userId }: Pinner) =>
  db.sql
    .selectFrom("pins")
    .innerJoin("items", "items.key", "pins.item_key")
    .where("caller", "=", caller)
    .where("state", "=", "live")
    .where(readableBy(userId));

export const listPins = (db: Db, pinner: Pinner) =>
  shownPins(db, pinner)
    .select([...summaryColumns, "collection"])
    .orderBy("pinned_at")
    .orderBy("key")
    .execute();

/** False if the person has `most` other pins. An item that is pinned already keeps its place. */
export async function insertPin(tx: Tx, pinner: Pinner, key: number, most: number) {
  const others = shownPins(tx, pinner).where("key", "<>", key).select(sql`count(*)`.as("pins"));
  const { numAffectedRows } = await sql`
    insert into pins (caller, item_key, pinned_at)
    select ${pinner.caller}, key, ${new Date().toISOString()} from items where key = ${key} and ${others} < ${most}
    on conflict (caller, item_key) do update set pinned_at = pins.pinned_at`.execute(tx.sql);
  return Number(numAffectedRows) > 0;
}

/** One person's pin on an item, or everyone's. */
export async function deletePins(tx: Tx, item_key: number, caller?: string) {
  await tx.sql
    .deleteFrom("pins")
    .where((where) => where.and({ item_key, caller }))
    .execute();
}

export async function handOverPins(tx: Tx, from: string, to: string) {
  await tx.sql.updateTable("pins").set({ caller: to }).where("caller", "=", from).execute();
}
