import { type SqlBool, sql } from "kysely";
import { type Collection, collections, type ItemRef } from "@/lib/contract/collections";
import type { Handover, Holdings } from "@/lib/contract/handovers";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";
import { nextChangeSeq } from "./changes";

const holdingOf = (collection: Collection) => sql<keyof Holdings>`
  case
    when item.visibility = 'team' then 'team'
    when exists (select 1 from shares where shares.collection = ${sql.lit(collection)} and item_id = item.id) then 'shared'
    else 'personal'
  end`;

const ownedBy = (userId: string) => sql<SqlBool>`item.owner_id = ${userId} and item.state <> 'erased'`;

export async function countHoldings(db: Db, userId: string): Promise<Holdings> {
  const holdings = { team: 0, shared: 0, personal: 0 };
  for (const collection of collections) {
    const { rows } = await sql<{ holding: keyof Holdings; items: number }>`
      select ${holdingOf(collection)} as holding, count(*) as items
      from ${sql.table(collection)} as item where ${ownedBy(userId)} group by 1`.execute(db.sql);
    for (const { holding, items } of rows) holdings[holding] += items;
  }
  return holdings;
}

export type HandoverRecord = Omit<Schema["handovers"], "collection" | "item_id">;

/** Gives one item of `from_id`'s, or all in a collection, to `to_id`, with a record and a change for each. */
export async function handOverItems(
  tx: Tx,
  collection: Collection,
  { handed_at, from_id, to_id, by_id }: HandoverRecord,
  which: { id: number } | { personal: boolean },
): Promise<number> {
  const chosen =
    "id" in which
      ? sql`item.id = ${which.id}`
      : which.personal
        ? sql`true`
        : sql`${holdingOf(collection)} <> 'personal'`;
  const items = sql`from ${sql.table(collection)} as item where ${ownedBy(from_id)} and ${chosen}`;
  const name = sql.lit(collection);
  const { numAffectedRows } = await sql`
    insert into handovers (collection, item_id, handed_at, from_id, to_id, by_id)
    select ${name}, id, ${handed_at}, ${from_id}, ${to_id}, ${by_id} ${items}`.execute(tx.sql);
  await sql`
    insert into changes (seq, collection, item_id, version, deleted)
    select ${nextChangeSeq} - 1 + row_number() over (order by id), ${name}, id, version,
      case when state = 'live' then 0 else 1 end ${items}`.execute(tx.sql);
  // The earlier owner can still read what they wrote, and edit it if they come back.
  await sql`
    insert into shares (collection, item_id, user_id, access)
    select ${name}, id, ${from_id}, 'edit' ${items} and visibility = 'private'
    on conflict do nothing`.execute(tx.sql);
  await sql`
    delete from shares
    where collection = ${name} and user_id = ${to_id} and item_id in (select id ${items})`.execute(tx.sql);
  await sql`
    update ${sql.table(collection)} set owner_id = ${to_id}, sharing_version = sharing_version + 1
    where id in (select id ${items})`.execute(tx.sql);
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
    .where((where) => where.and(ref ? { collection: ref.collection, item_id: ref.id } : {}))
    .groupBy(["handed_at", "earlier.id", "later.id", "admin.id"])
    .orderBy("handed_at", "desc")
    .execute();
}
