import { sql } from "kysely";
import type { Db } from "../dialect";
import { readInSteps } from "../in-steps";
import { bodyAfter } from "../queries/revisions";

const revisionsOf = (db: Db, itemKey: number) => db.sql.selectFrom("revisions").where("item_key", "=", itemKey);

const isWhole = sql<boolean>`is_delta = 0`;

export async function lastVersion(db: Db, itemKey: number) {
  const query = revisionsOf(db, itemKey).select("version").orderBy("version", "desc").limit(1);
  return (await query.executeTakeFirst())?.version;
}

const between = (db: Db, itemKey: number, after: number, upTo: number) =>
  revisionsOf(db, itemKey).where("version", ">", after).where("version", "<=", upTo).orderBy("version");

/** Oldest first. Their numbers jump where a backup was restored. */
export const listVersions = (db: Db, itemKey: number, after: number, upTo: number, limit: number) =>
  between(db, itemKey, after, upTo).select(["version", "restored_version"]).limit(limit).execute();

/** Those that are stored whole, and so are the cheapest to read. */
export const listWholeVersions = (db: Db, itemKey: number, after: number, upTo: number) =>
  between(db, itemKey, after, upTo).select(["version", "restored_version"]).where(isWhole).execute();

/** Reads an item's bodies. One that is soon after the last one read costs only the deltas between them. */
export function bodyReader(db: Db, itemKey: number) {
  let last: { version: number; body: Buffer } = { version: 0, body: Buffer.alloc(0) };
  return async (version: number): Promise<string | undefined> => {
    const since = () => between(db, itemKey, last.version < version ? last.version : 0, version);
    const lastWhole = since().select("version").where(isWhole).clearOrderBy().orderBy("version", "desc").limit(1);
    const start = last.version < version ? last.version + 1 : 0;
    const chainQuery = revisionsOf(db, itemKey)
      .select(["version", "is_delta", "content"])
      .where("version", ">=", sql<number>`coalesce(${lastWhole}, ${start})`)
      .where("version", "<=", version)
      .orderBy("version");
    const chain = await readInSteps(db, chainQuery);
    if (chain.at(-1)?.version !== version) return undefined;
    const { bytes, text } = await bodyAfter(chain, last.body);
    last = { version, body: bytes };
    return text;
  };
}
