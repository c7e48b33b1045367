import { type Expression, type SqlBool, sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Grant } from "@/lib/contract/sharing";

/** What was shared with a person on the row that the query calls `item`. Only a private item needs the look-up. */
export const grantOf = (collection: Collection, userId: Expression<string | null> | string) => sql<Grant | null>`
  case when item.visibility = 'private' then (
    select access from shares
    where shares.collection = ${sql.lit(collection)} and shares.item_id = item.id and shares.user_id = ${userId}
  ) end`;

/** The policy's `canRead` as a filter on the row that the query calls `item`. Local mode has no user, and reads all. */
export const readableBy = (collection: Collection, userId: string | null) =>
  userId === null
    ? sql<SqlBool>`true`
    : sql<SqlBool>`(item.visibility = 'team' or item.owner_id = ${userId} or ${grantOf(collection, userId)} is not null)`;
