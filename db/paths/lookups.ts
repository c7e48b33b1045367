import { type Expression, type SqlBool, sql } from "kysely";
import { ancestorsOf, pathKey } from "@/lib/paths";
import type { Db } from "../dialect";
import { firstRow, prepared, type Slots } from "../prepared";
import { lookupOrder, ownScope, seenFrom } from "./scope";

/** Whose paths count as taken: those that `userId` sees and, with a `scope`, only the team's and that scope's. */
export interface Outlook {
  userId: string | null;
  scope?: string;
}

interface Sight {
  own: string;
  scope: string | null;
}

const sightOf = ({ userId, scope }: Outlook): Sight => ({ own: ownScope(userId), scope: scope ?? null });

const inSight = ({ own, scope }: { own: Expression<string> | string; scope: unknown }) =>
  sql<SqlBool>`until_seq is null and paths.scope in ('', coalesce(${scope}, paths.scope)) and ${seenFrom(own)}`;

interface Probe extends Sight {
  key: string;
  /** The range of keys below `key`, were it a folder. */
  first: string;
  past: string;
}

/** With its order and limit, no planner takes a scan of the table for the cheaper way. */
const firstKey = (probe: Slots<Probe>, range: Expression<unknown>) =>
  sql<string | null>`(select path_key from paths where ${range} and ${inSight(probe)} order by path_key limit 1)`;

const lastNumberIn = (key: Expression<string>, inScope: Expression<unknown>) => sql<number | null>`(
  select number from paths where series_key = ${key} and ${inScope} and until_seq is null
  order by number desc limit 1)`;

const probeQuery = prepared<Probe>()((db, probe) =>
  db.selectNoFrom([
    firstKey(probe, sql`path_key = ${probe.key}`).as("thing"),
    firstKey(probe, sql`path_key > ${probe.first} and path_key < ${probe.past}`).as("below"),
    lastNumberIn(probe.key, sql`scope = ''`).as("team"),
    lastNumberIn(probe.key, sql`scope = ${probe.own} and scope = ${probe.scope}`).as("own"),
  ]),
);

/** Whether an item, a file or a folder is at a path, and the highest number that was added to its name. */
export async function probePath(db: Db, outlook: Outlook, path: string) {
  const key = pathKey(path);
  const found = firstRow(await probeQuery(db, { ...sightOf(outlook), key, first: `${key}/`, past: `${key}0` }));
  return {
    isTaken: Boolean(found?.thing ?? found?.below),
    lastNumber: Math.max(found?.team ?? 1, found?.own ?? 1),
  };
}

const thingQuery = prepared<Sight & { key: string }>()((db, { key, ...sight }) =>
  db
    .selectFrom("paths")
    .select(["item_key", "file_key", "path"])
    .where("path_key", "=", key)
    .where(inSight(sight))
    .orderBy(lookupOrder(sight.own)),
);

/** The items and files that are at a path now, the one that a look-up prefers first. */
export const listAtPath = async (db: Db, outlook: Outlook, path: string) =>
  (await thingQuery(db, { ...sightOf(outlook), key: pathKey(path) })).rows;

/** The path of an item or a file that stands where `path` needs a folder. */
export async function findAbove(db: Db, outlook: Outlook, path: string): Promise<string | undefined> {
  const keys = ancestorsOf(pathKey(path));
  if (keys.length === 0) return undefined;
  const query = db.sql.selectFrom("paths").select("path").where("path_key", "in", keys);
  return (await query.where(inSight(sightOf(outlook))).execute())[0]?.path;
}
