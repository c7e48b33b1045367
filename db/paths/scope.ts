import { type Expression, type SqlBool, sql } from "kysely";
import type { ItemTable } from "../schema";

// A path is in the team's scope or, if it is private, in its owner's.

export const teamScope = "";

/** In place of a user's id: someone who sees what the whole team does, and no more. */
export const anyMember = "";

/** Without accounts, the one person is "local". */
export const ownScope = (userId: string | null) => userId ?? "local";

/** The scope of an item and of the files attached to it. A file that has no item is the team's. */
export const scopeOf = (item?: Pick<ItemTable, "visibility" | "owner_id"> | null) =>
  item?.visibility === "private" ? ownScope(item.owner_id) : teamScope;

/** A filter on current rows of `paths`: those that the person with this `ownScope` sees. */
export const seenFrom = (own: Expression<string> | string) => sql<SqlBool>`(
  paths.scope in ('', ${own}) or (
    select true from shares where shares.user_id = ${own}
    and shares.item_key = coalesce(paths.item_key, (select item_key from files where files.key = paths.file_key))))`;

/**
 * For a row that is found by its holder. An expression, since without statistics PostgreSQL takes the indexes of all
 * current paths for tiny, and reads one whole.
 */
export const stillHolds = sql<SqlBool>`until_seq + 0 is null`;

/** The current rows of `paths` that others have shared with a person, as a subquery. */
export const sharedWith = (own: Expression<string> | string) => sql`(
  select paths.* from shares cross join paths
  where shares.user_id = ${own} and paths.item_key = shares.item_key and ${stillHolds} and scope not in ('', ${own})
  union all
  select paths.* from shares cross join files cross join paths
  where shares.user_id = ${own} and files.item_key = shares.item_key and paths.file_key = files.key
    and ${stillHolds} and scope not in ('', ${own}))`;

export const currentIn = (scope: string) => sql`paths where scope = ${scope} and until_seq is null`;

/** All that `seenFrom` admits, as three ends of a `from … where`. None reads past other people's private paths. */
export const sourcesSeenFrom = (own: string) => [
  currentIn(teamScope),
  currentIn(own),
  sql`${sharedWith(own)} as shared where true`,
];

/** Where one reader sees several things at a path: the team's, then their own, then the longest there. */
export const lookupOrder = (own: Expression<string> | string) =>
  sql`case paths.scope when '' then 0 when ${own} then 1 else 2 end, paths.since_seq, paths.name_order`;
