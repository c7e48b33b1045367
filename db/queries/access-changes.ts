import { sql } from "kysely";
import type { AccessChange } from "@/lib/contract/feed";
import type { Db, Tx } from "../dialect";
import { prepared } from "../prepared";
import { deleteEntries } from "../review/inbox";
import { readableBy } from "./readable";

/** Everyone whom the item's sharing lets read it, active or not. */
export async function listReaders(db: Db, itemKey: number): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select users.id from items cross join users
    where key = ${itemKey} and ${readableBy(sql.ref<string>("users.id"))}`.execute(db.sql);
  return rows.map(({ id }) => id);
}

/** Deactivated people for whom the item was made or opened only afterwards, so that they never could read it. */
async function listStrangers(db: Db, itemKey: number): Promise<string[]> {
  // An import can set `created_at`, but not the time of its change.
  const madeAt = sql`coalesce(
    (select changed_at from changes where seq = (select min(since_seq) from paths where item_key = ${itemKey})),
    items.created_at)`;
  const { rows } = await sql<{ id: string }>`
    select users.id from items cross join users
    where key = ${itemKey} and (${madeAt} > deactivated_at or exists (
      select 1 from access_changes as gain join changes on changes.seq = gain.seq
      where gain.item_key = key and gain.user_id = users.id and access = 'gained' and changed_at > deactivated_at
    ))`.execute(db.sql);
  return rows.map(({ id }) => id);
}

async function insertAccessChanges(tx: Tx, seq: number, item_key: number, access: AccessChange, userIds: string[]) {
  if (userIds.length === 0) return;
  const rows = userIds.map((user_id) => ({ seq, item_key, access, user_id }));
  await tx.sql.insertInto("access_changes").values(rows).execute();
}

const without = (all: string[], others: string[]) => {
  const left = new Set(others);
  return all.filter((id) => !left.has(id));
};

/**
 * Notes who gained or lost an item by the change `seq`, from `listReaders` as it was before. Whatever changes who may
 * read an item must call this. Returns those who lost it, whose inboxes no longer hold it.
 */
export async function recordAccessChanges(tx: Tx, seq: number, itemKey: number, before: string[]): Promise<string[]> {
  const after = await listReaders(tx, itemKey);
  const lost = without(before, after);
  await insertAccessChanges(tx, seq, itemKey, "gained", without(after, before));
  await insertAccessChanges(tx, seq, itemKey, "lost", without(lost, await listStrangers(tx, itemKey)));
  for (const user_id of lost) await deleteEntries(tx, { item_key: itemKey, user_id });
  return lost;
}

const rangeQuery = prepared<{ after: number; upTo: number }>()((db, { after, upTo }) =>
  db
    .selectFrom("access_changes")
    .select(["seq", "user_id", "access"])
    .where("seq", ">", after)
    .where("seq", "<=", upTo),
);

export const listAccessChanges = async (db: Db, range: { after: number; upTo: number }) =>
  (await rangeQuery(db, range)).rows;
