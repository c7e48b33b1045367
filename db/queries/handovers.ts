import { type Expression, type SqlBool, sql } from "kysely";
import type { ItemRef } from "@/lib/contract/collections";
import type { Handover, Holdings } from "@/lib/contract/handovers";
import type { Db, Tx } from "../dialect";
import { rescope } from "../paths/owners";
import type { Schema } from "../schema";
import { lastChangeSeq } from "./changes";
import { keyOf } from "./item-key";
import { readableBy } from "./readable";

const holding = sql<keyof Holdings>`
  case
    when visibility = 'team' then 'team'
    when exists (select 1 from shares where item_key = items.key) then 'shared'
    else 'personal'
  end`;

const ownedBy = (userId: string) => sql<SqlBool>`owner_id = ${userId} and state <> 'erased'`;

export async function countHoldings(db: Db, userId: string): Promise<Holdings> {
  const { rows } = await sql<{ holding: keyof Holdings; items: number }>`
    select ${holding} as holding, count(*) as items from items where ${ownedBy(userId)} group by 1`.execute(db.sql);
  const holdings = { team: 0, shared: 0, personal: 0 };
  for (const { holding, items } of rows) holdings[holding] = items;
  return holdings;
}

type HandoverRecord = Omit<Schema["handovers"], "item_key">;

type Which = { key: number } | { personal: boolean };

/** On SQLite, nobody is answered during a statement. */
const itemsAtOnce = 500;

/** Gives one item of `from_id`'s, or all of them, to `to_id`, with a record and a change for each. */
export async function handOverItems(tx: Tx, record: HandoverRecord, which: Which): Promise<number> {
  if ("key" in which) return handOverRange(tx, record, which, sql`key = ${which.key}`);
  const { rows } = await sql<{ last: number | null }>`select max(key) as last from items`.execute(tx.sql);
  let count = 0;
  for (let after = 0; after < (rows[0]?.last ?? 0); after += itemsAtOnce) {
    count += await handOverRange(tx, record, which, sql`key > ${after} and key <= ${after + itemsAtOnce}`);
  }
  return count;
}

async function handOverRange(tx: Tx, record: HandoverRecord, which: Which, range: Expression<SqlBool>) {
  const { handed_at, from_id, to_id, by_id } = record;
  const chosen = "key" in which || which.personal ? sql`true` : sql`${holding} <> 'personal'`;
  const items = sql`from items where ${range} and ${ownedBy(from_id)} and ${chosen}`;
  const { numAffectedRows } = await sql`
    insert into handovers (item_key, handed_at, from_id, to_id, by_id)
    select key, ${handed_at}, ${from_id}, ${to_id}, ${by_id} ${items}`.execute(tx.sql);
  if (!numAffectedRows) return 0;
  const before = await lastChangeSeq(tx);
  await sql`
    insert into changes (seq, item_key, version, deleted, action, changed_at, changed_by, user_id)
    select ${before} + row_number() over (order by key), key, version, case when state = 'live' then 0 else 1 end,
      'handed-over', ${handed_at}, (select name from users where id = ${by_id}), ${by_id} ${items}`.execute(tx.sql);
  // One item changes hands as part of a change to its sharing, which records who gained it.
  if ("personal" in which) {
    await sql`
      insert into access_changes (seq, item_key, user_id, access)
      select seq, key, ${to_id}, 'gained' from changes join items on key = item_key
      where seq > ${before} and not ${readableBy(to_id)}`.execute(tx.sql);
  }
  await rescope(tx, sql`select key ${items}`, from_id, to_id);
  // The earlier owner can still read what they wrote, and edit it if they come back.
  await sql`
    insert into shares (item_key, user_id, access)
    select key, ${from_id}, 'edit' ${items} and visibility = 'private'
    on conflict do nothing`.execute(tx.sql);
  await sql`delete from shares where user_id = ${to_id} and item_key in (select key ${items})`.execute(tx.sql);
  await sql`
    update items set owner_id = ${to_id}, sharing_version = sharing_version + 1
    where key in (select key ${items})`.execute(tx.sql);
  return Number(numAffectedRows);
}

/** Newest first: those of one item, or all. */
export function listHandovers(db: Db, ref?: ItemRef): Promise<Handover[]> {
  return db.sql
    .selectFrom("handovers")
    .innerJoin("users as earlier", "earlier.id", "from_id")
    .innerJoin("users as later", "later.id", "to_id")
    .innerJoin("users as admin", "admin.id", "by_id")
    .select(["earlier.name as from", "later.name as to", "admin.name as by", "handed_at"])
    .select(sql<number>`count(*)`.as("items"))
    .where((where) => where.and(ref ? { item_key: keyOf(ref) } : {}))
    .groupBy(["handed_at", "earlier.id", "later.id", "admin.id"])
    .orderBy("handed_at", "desc")
    .execute();
}
