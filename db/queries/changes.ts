import { sql } from "kysely";
import type { ChangeAction } from "@/lib/contract/feed";
import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { flagOf, type ItemTable, type Schema } from "../schema";

export const lastSeq = sql<number>`(select coalesce(max(seq), 0) from changes)`;

/**
 * Unlike a sequence, this counts in commit order: a number is taken only once the one before it is committed, and the
 * primary key refuses the second of two transactions that took the same.
 */
export const nextChangeSeq = sql<number>`${lastSeq} + 1`;

const insertQuery = prepared<Omit<Schema["changes"], "seq"> & { seq: number | null }>()((db, row) =>
  db.insertInto("changes").values({
    seq: sql`coalesce(${row.seq}, ${nextChangeSeq})`,
    item_key: row.item_key,
    version: row.version,
    deleted: row.deleted,
    action: row.action,
    changed_at: row.changed_at,
    changed_by: row.changed_by,
    user_id: row.user_id,
    comment_id: row.comment_id,
    suggestion_id: row.suggestion_id,
  }),
);

/** Both are null in local mode, and for what the operator does from the command line. */
export interface Actor {
  userId: string | null;
  name: string | null;
}

export interface NewChange {
  action: Exclude<ChangeAction, "unknown">;
  by: Actor;
  /** Now, if left out. */
  at?: string;
  /** A write that gave its item a `change_seq` passes that, so that the primary key guards both. */
  seq?: number;
  comment?: number;
  suggestion?: number | null;
}

type Changed = Pick<ItemTable, "key" | "version" | "state">;

export const changeRow = (item: Changed, change: NewChange) => ({
  seq: change.seq ?? null,
  item_key: item.key,
  version: item.version,
  deleted: flagOf(item.state !== "live"),
  action: change.action,
  changed_at: change.at ?? new Date().toISOString(),
  changed_by: change.by.name,
  user_id: change.by.userId,
  comment_id: change.comment ?? null,
  suggestion_id: change.suggestion ?? null,
});

export async function insertChange(tx: Tx, item: Changed, change: NewChange) {
  await insertQuery(tx, changeRow(item, change));
}

/** The same, for `executeTogether`. */
export const changeInsert = (tx: Tx, item: Changed, change: NewChange) =>
  insertQuery.withValues(tx, changeRow(item, change));

const lastQuery = prepared()((db) => db.selectNoFrom(lastSeq.as("seq")));

export const lastChangeSeq = async (db: Db) => firstRow(await lastQuery(db, {}))?.seq ?? 0;

export interface Range {
  after: number;
  upTo: number;
  limit: number;
}

const rangeQuery = prepared<Range>()((db, { after, upTo, limit }) =>
  db
    .selectFrom("changes")
    .innerJoin("items", "items.key", "changes.item_key")
    .select(["seq", "key", "collection", "id", "changes.version", "deleted"])
    .select(["action", "changed_at", "changed_by", "user_id", "comment_id", "suggestion_id"])
    .$narrowType<{ action: ChangeAction }>()
    .where("seq", ">", after)
    .where("seq", "<=", upTo)
    .orderBy("seq")
    .limit(limit),
);

/** The changes to items in a range, whoever may read them. `end` is the cursor after them. */
export async function listChanges(db: Db, range: Range) {
  const { rows } = await rangeQuery(db, range);
  const changes = rows.map((row) => ({ ...row, deleted: row.deleted === 1 }));
  return { changes, end: changes[range.limit - 1]?.seq ?? range.upTo };
}

export type LoggedChange = Awaited<ReturnType<typeof listChanges>>["changes"][number];
