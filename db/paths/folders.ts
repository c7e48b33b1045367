import { sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import type { Grant } from "@/lib/contract/sharing";
import type { Db } from "../dialect";
import { readInSteps } from "../in-steps";
import { grantOf } from "../queries/readable";
import type { PathTable } from "../schema";
import { folderOrder, pastFolder } from "./order";
import { ownScope, sourcesSeenFrom } from "./scope";

/** The current rows of `paths` that a person sees in a folder, at any depth, as a subquery. */
function seenIn(userId: string | null, folder: string) {
  const order = folderOrder(folder);
  const sources = sourcesSeenFrom(ownScope(userId)).map(
    (source) => sql`
      select item_key, file_key, since_seq, scope, is_named, is_unique, path, path_key from ${source}
      and folder_order >= ${order} and folder_order < ${pastFolder(order)}`,
  );
  return sql`(${sql.join(sources, sql` union all `)}) as seen`;
}

interface Summary {
  items: number;
  files: number;
  /** Of something in the folder. Null if it is empty. */
  path: string | null;
  /** These change whenever something comes, goes or moves. */
  last_seq: number;
  checksum: number;
}

export async function summariseFolder(db: Db, userId: string | null, folder: string) {
  const { rows } = await sql<Summary>`
    select count(item_key) as items, count(file_key) as files, min(path) as path, max(since_seq) as last_seq,
      cast(sum((since_seq % 1000003 + 1) * (coalesce(item_key, -file_key) % 1000033) % 1000000007) as bigint) as checksum
    from ${seenIn(userId, folder)}`.execute(db.sql);
  return rows[0] as Summary;
}

type Seen = Pick<PathTable, "item_key" | "file_key" | "path" | "path_key">;

export const listSeenIn = (db: Db, userId: string | null, folder: string) =>
  readInSteps(db, sql<Seen>`select item_key, file_key, path, path_key from ${seenIn(userId, folder)}`);

/** The item's fields are those of the item itself, or of the one that the file is attached to, if any. */
export interface Content extends Seen, Pick<PathTable, "scope" | "is_named" | "is_unique"> {
  collection: Collection;
  id: number;
  version: number;
  bytes: number;
  owner_id: string | null;
  visibility: Visibility;
  grant: Grant | null;
}

/** Shortest path first, so that in a move to an outer folder each path is left before another takes it. */
export function listContents(db: Db, userId: string | null, folder: string) {
  const contents = sql<Content>`
    select seen.*, collection, items.id, items.version, owner_id, coalesce(visibility, 'team') as visibility,
      case when seen.item_key is null then 0 else octet_length(body) end as bytes, ${grantOf(ownScope(userId))} as "grant"
    from ${seenIn(userId, folder)}
    left join items on items.key = coalesce(seen.item_key, (select item_key from files where key = seen.file_key))
    order by length(path_key), path_key`;
  return readInSteps(db, contents);
}
