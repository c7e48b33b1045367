import { type RawBuilder, sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Db } from "../dialect";
import { ownScope, seenFrom } from "../paths/scope";
import { fileVersionAsOf } from "../queries/files";
import { fileReadableBy, readableBy } from "../queries/readable";
import { inChunks } from "./chunks";

/** A path that an item or a file has had. */
export interface Tenure {
  path_key: string;
  folder_key: string;
  name_key: string;
  scope: string;
  since_seq: number;
  until_seq: number | null;
}

interface Holding extends Tenure {
  /** The holder's last path and scope. */
  path: string;
  last_scope: string;
}

export type Target = Holding &
  (
    | { collection: Collection; id: number; title: string }
    | { collection: null; file_version: string; home: string | null }
  );

/** Who is looking and, for an earlier version of a text, the change after which its files are wanted. */
export interface Viewpoint {
  userId: string | null;
  asOf?: number;
}

const lastOf = (column: string) => sql`case when paths.item_key is null
  then (select last.${sql.ref(column)} from paths as last where last.file_key = paths.file_key order by since_seq desc limit 1)
  else (select last.${sql.ref(column)} from paths as last where last.item_key = paths.item_key
    order by since_version desc, since_seq desc limit 1) end`;

async function listTargets(
  db: Db,
  { userId, asOf = Number.MAX_SAFE_INTEGER }: Viewpoint,
  tenures: RawBuilder<unknown>,
) {
  const { rows } = await sql<Target>`
    select path_key, folder_key, name_key, scope, since_seq, until_seq, collection, items.id, title,
      ${lastOf("path")} as path, ${lastOf("scope")} as last_scope, ${fileVersionAsOf(asOf)} as file_version,
      (select collection || '/' || id from items where items.key = files.item_key and visibility = 'private') as home
    from (${tenures}) as paths
    left join items on items.key = paths.item_key left join files on files.key = paths.file_key
    where case when paths.item_key is null
      then (files.state = 'live' or ${lastOf("until_seq")} > ${asOf}) and ${fileReadableBy(userId)}
      else items.state = 'live' and ${readableBy(userId)} end`.execute(db.sql);
  return rows;
}

const table = (rows: string[][]) =>
  sql`(values ${sql.join(rows.map((row) => sql`(${sql.join(row.map((value) => sql`cast(${value} as text)`))})`))})`;

/** All that a person may read and that has ever been at one of these places, each a `[name_key, folder_key]`. */
export const listTargetsAt = (db: Db, viewpoint: Viewpoint, places: string[][]) =>
  inChunks(places, (chunk) =>
    listTargets(
      db,
      viewpoint,
      sql`select paths.* from ${table(chunk)} as wanted cross join paths where name_key = column1 and folder_key = column2`,
    ),
  );

/** The same for names, in any folder. */
export const listTargetsNamed = (db: Db, viewpoint: Viewpoint, names: string[]) =>
  inChunks(names, (chunk) =>
    listTargets(db, viewpoint, sql`select * from paths where name_key in (${sql.join(chunk)})`),
  );

interface FolderTrace {
  key: string;
  /** The path of something that is in the folder now. */
  inside: string | null;
  /** The last thing to leave it: the key that it had there, a line break, and the path that it has now. */
  left: string | null;
}

/** What a person can tell of each of these folders. */
export function traceFolders(db: Db, userId: string | null, keys: string[]) {
  const own = ownScope(userId);
  const below = (key: string) => sql`${sql.ref(key)} > column1 || '/' and ${sql.ref(key)} < column1 || '0'`;
  const pathNow = (holder: string) => sql`(
    select path from paths where ${sql.ref(`paths.${holder}`)} = ${sql.ref(`former.${holder}`)}
    and paths.until_seq is null and ${seenFrom(own)})`;
  const now = sql`coalesce(${pathNow("item_key")}, ${pathNow("file_key")})`;
  return inChunks(keys, async (chunk) => {
    const { rows } = await sql<FolderTrace>`
      select column1 as key,
        (select path from paths where ${below("path_key")} and until_seq is null and ${seenFrom(own)}
          order by path_key limit 1) as inside,
        (select former.path_key || ${"\n"} || ${now} from paths as former
          where ${below("former.path_key")} and former.until_seq is not null and former.scope in ('', ${own})
            and ${now} is not null
          order by former.until_seq + 0 desc limit 1) as "left"
      from ${table(chunk.map((key) => [key]))} as wanted`.execute(db.sql);
    return rows;
  });
}

/** Every path that these items have had, oldest first. */
export const listTenuresOf = (db: Db, itemKeys: number[]) =>
  inChunks(itemKeys, (chunk) =>
    db.sql
      .selectFrom("paths")
      .select(["item_key", "path", "path_key", "folder_key", "scope", "since_seq", "until_seq"])
      .where("item_key", "in", chunk)
      .orderBy("since_version")
      .orderBy("since_seq")
      .execute(),
  );
