import { type SqlBool, sql } from "kysely";
import type { Db } from "../dialect";
import type { Flag } from "../schema";

// What a webhook may be told of a row of `changes`. A path's scope records whether its item was private at the time.

/** A column of the item's last tenure that began by the change `seq`. */
const ofTenureAt = <Value>(column: string, seq = sql`changes.seq`) => sql<Value>`(
  select ${sql.ref(column)} from paths
  where paths.item_key = changes.item_key and since_version <= changes.version and since_seq <= ${seq}
  order by since_version desc, since_seq desc limit 1)`;

/** The item was the team's when it changed, has been ever since, and is not erased. Nor is its comment deleted. */
export const mayBeSent = sql<SqlBool>`(
  ${ofTenureAt("scope")} = ''
  and exists (select 1 from items as item where item.key = changes.item_key and item.visibility = 'team')
  and not exists (
    select 1 from paths where paths.item_key = changes.item_key
    and since_version >= changes.version and since_seq > changes.seq and scope <> '')
  and not exists (
    select 1 from comments as gone
    where gone.item_key = changes.item_key and gone.id = changes.comment_id and gone.deleted = 1))`;

const justBefore = sql`changes.seq - 1`;

const formerPath = sql<string | null>`case
  when ${ofTenureAt("scope", justBefore)} = '' and coalesce(${ofTenureAt("until_seq", justBefore)}, changes.seq) >= changes.seq
  then ${ofTenureAt("path", justBefore)} end`;

/** For the columns of a version that say how it was written, which a later change, such as publishing it, was not. */
const ifWritten = <Value>(column: string) =>
  sql<Value | null>`case when revisions.seq = changes.seq then ${sql.ref(`revisions.${column}`)} end`;

/** Those of these changes that may be sent, by `seq`. `former_path` is the team's path just before, changed or not. */
export async function findFacts(db: Db, seqs: (number | null)[]) {
  const wanted = seqs.filter((seq) => seq !== null);
  const rows = await db.sql
    .selectFrom("changes")
    .innerJoin("items", "items.key", "changes.item_key")
    .innerJoin("revisions", (join) =>
      join.onRef("revisions.item_key", "=", "changes.item_key").onRef("revisions.version", "=", "changes.version"),
    )
    .select(["changes.seq", "key", "collection", "id", "changes.version", "revisions.title", "changed_by"])
    .select([
      sql<string>`changed_at`.as("changed_at"),
      ofTenureAt<string>("path").as("path"),
      ofTenureAt<Flag>("is_named").as("is_named"),
      formerPath.as("former_path"),
      ifWritten<string>("message").as("message"),
      ifWritten<string>("token_name").as("token_name"),
      ifWritten<number>("sitting").as("sitting"),
      ifWritten<string>("typists").as("typists"),
      ifWritten<string>("suggestion").as("accepted"),
    ])
    .where("changes.seq", "in", wanted.length > 0 ? wanted : [0])
    .where(mayBeSent)
    .execute();
  return new Map(rows.map((row) => [row.seq as number | null, row]));
}

export type Facts = NonNullable<ReturnType<Awaited<ReturnType<typeof findFacts>>["get"]>>;
