import { type RawBuilder, sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import type { Db } from "../dialect";
import { pastFolder } from "./order";
import { currentIn, lookupOrder, ownScope, seenFrom, sharedWith, sourcesSeenFrom, teamScope } from "./scope";

/** A stretch of one folder's entries, from an order on or back from it. `from` itself is left out. */
export interface Stretch {
  /** The folder's `folderOrder`. */
  folder: string;
  /** A `name_order`, or what a subfolder's order adds to `folder`. */
  from?: string;
  backwards: boolean;
  limit: number;
}

const directionOf = ({ backwards }: Stretch) => sql.raw(backwards ? "desc" : "asc");

/** `order` cut after the level that is directly in `folder`, less the closing slash. */
function childOf(db: Db, folder: string, order: RawBuilder<unknown>) {
  const length = sql`cast(${[...folder].length} as integer)`;
  const find = sql.raw(db.dialect.name === "sqlite" ? "instr" : "strpos");
  return sql`substr(${order}, 1, ${length} + ${find}(substr(${order}, ${length} + 1), '/') - 1)`;
}

/** The orders between which the stretch's subfolders lie. */
function boundsOf({ folder, from, backwards }: Stretch) {
  if (from === undefined) return [folder, pastFolder(folder)];
  return backwards ? [folder, folder + from] : [folder + from.replace(/\/$/, "0"), pastFolder(folder)];
}

/** Skips through the index from one subfolder to the next, so that what they hold costs nothing. */
function skipScan(db: Db, scope: string, stretch: Stretch) {
  const { folder, backwards, limit } = stretch;
  const [low, high] = boundsOf(stretch);
  const next = (bound: unknown) => sql`(
    select ${childOf(db, folder, sql`folder_order`)} from ${currentIn(scope)}
    and folder_order > ${backwards ? low : bound} and folder_order < ${backwards ? bound : high}
    order by folder_order ${directionOf(stretch)} limit 1)`;
  return sql`select child from (
    with recursive found (place, child) as (
      select 1, ${next(backwards ? high : low)}
      union all
      select place + 1, ${next(backwards ? sql`child` : sql`child || '0'`)} from found
      where child is not null and place < ${limit})
    select child from found) as found where child is not null`;
}

/** Each comes with the path of the first thing in it that this person sees, which gives the folder its spelling. */
export async function listSubfolders(db: Db, userId: string | null, stretch: Stretch) {
  const own = ownScope(userId);
  const { folder, limit } = stretch;
  const [low, high] = boundsOf(stretch);
  const firstIn = (scope: string) => sql`(
    select path from ${currentIn(scope)} and folder_order > child and folder_order < child || '0'
    order by folder_order, name_order limit 1)`;
  const { rows } = await sql<{ order: string; path: string }>`
    select child || '/' as "order", coalesce(${firstIn(teamScope)}, ${firstIn(own)}, shared_path) as path from (
      select child, min(shared_path) as shared_path from (
        select child, null as shared_path from (${skipScan(db, teamScope, stretch)}) as team
        union all select child, null from (${skipScan(db, own, stretch)}) as own
        union all select ${childOf(db, folder, sql`folder_order`)}, path from ${sharedWith(own)} as shared
          where folder_order > ${low} and folder_order < ${high}
      ) as seen group by child order by child ${directionOf(stretch)} limit ${limit}
    ) as children order by child ${directionOf(stretch)}`.execute(db.sql);
  return rows;
}

interface ItemEntry {
  collection: Collection;
  id: number;
  title: string;
  version: number;
  visibility: Visibility;
}

interface FileEntry {
  size: number;
  file_id: string;
  file_version: string;
  hash: string;
  /** Null if it is attached to no item. */
  visibility: Visibility | null;
}

type Thing = { order: string; path: string } & ((ItemEntry & { size: null }) | FileEntry);

/** The items and files that are directly in a folder. */
export async function listThings(db: Db, userId: string | null, stretch: Stretch) {
  const own = ownScope(userId);
  const { folder, from, backwards, limit } = stretch;
  const inOrder = sql`order by name_order ${directionOf(stretch)} limit ${limit}`;
  const direction = directionOf(stretch);
  // An open range, cut to the folder afterwards. Asked for one folder, PostgreSQL expects few rows and sorts them all.
  const sources = sourcesSeenFrom(own).map(
    (source) => sql`select * from (
      select folder_order, name_order, path, item_key, file_key from ${source}
      and (folder_order, name_order) ${sql.raw(backwards ? "<" : ">")} (${folder}, ${from ?? ""})
      order by folder_order ${direction}, name_order ${direction} limit ${limit}
    ) as source where folder_order = ${folder}`,
  );
  const { rows } = await sql<Thing>`
    select name_order as "order", path, collection, items.id, title, items.version, visibility, size,
      files.id as file_id, files.version as file_version, hash
    from (${sql.join(sources, sql` union all `)} ${inOrder}) as things
    left join files on files.key = things.file_key
    left join items on items.key = coalesce(things.item_key, files.item_key)
    ${inOrder}`.execute(db.sql);
  return rows;
}

/** The items at any of these keys, the one that a look-up prefers first. */
export function listItemsAt(db: Db, userId: string | null, keys: string[]) {
  const own = ownScope(userId);
  return db.sql
    .selectFrom("paths")
    .innerJoin("items", "items.key", "paths.item_key")
    .select(["path_key", "collection", "id"])
    .where("path_key", "in", keys)
    .where("until_seq", "is", null)
    .where(seenFrom(own))
    .orderBy(lookupOrder(own))
    .execute();
}
