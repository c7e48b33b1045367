import { type Expression, type SqlBool, sql } from "kysely";
import type { Grant } from "@/lib/contract/sharing";

/** What was shared with a person on the query's row of `items`. Only a private item needs the look-up. */
export const grantOf = (userId: Expression<string | null> | string) => sql<Grant | null>`
  case when items.visibility = 'private' then (
    select access from shares where shares.item_key = items.key and shares.user_id = ${userId}
  ) end`;

/** The policy's `canRead` as a filter on `items`. Local mode has no user, and reads all. */
export const readableBy = (userId: Expression<string> | string | null) =>
  userId === null
    ? sql<SqlBool>`true`
    : sql<SqlBool>`(items.visibility = 'team' or items.owner_id = ${userId} or ${grantOf(userId)} is not null)`;

/** The same as a filter on `files`: one that is attached to an item is read by whoever reads the item. */
export const fileReadableBy = (userId: Expression<string> | string | null) =>
  userId === null
    ? sql<SqlBool>`true`
    : sql<SqlBool>`(files.item_key is null or exists (
        select 1 from items where items.key = files.item_key and ${readableBy(userId)}))`;
