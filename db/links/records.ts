import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { readInSteps } from "../in-steps";
import { pathOfItem } from "../paths/tenures";
import { lockFollower } from "../queries/followers";
import { readableBy } from "../queries/readable";
import type { LinkTable } from "../schema";
import { inChunks } from "./chunks";

export const linksCursor = "links";

const sourceColumns = ["items.key", "collection", "items.id", "items.version", "visibility", "owner_id"] as const;

/** The items that have changed since their links were recorded, or have no record. */
export const listUnrecorded = (db: Db, keys: number[]) =>
  db.sql
    .selectFrom("items")
    .leftJoin("link_sources", "link_sources.item_key", "items.key")
    .select([...sourceColumns, "state", "change_seq", "link_sources.version as recorded"])
    .select(sql<number>`octet_length(body)`.as("bytes"))
    .where("items.key", "in", keys)
    .where(sql`coalesce(link_sources.version, 0)`, "<>", sql.ref("items.version"))
    .execute();

export const listBodies = (db: Db, keys: number[]) =>
  db.sql.selectFrom("items").select(["key", "version", "change_seq", "body"]).where("key", "in", keys).execute();

/** The version whose links are recorded, or 0, with every link that the item has had. One statement reads both. */
export async function findRecord(db: Db, itemKey: number) {
  const record = db.sql
    .selectFrom("link_sources")
    .leftJoin("links", "links.item_key", "link_sources.item_key")
    .select("version")
    .selectAll("links")
    .where("link_sources.item_key", "=", itemKey);
  const rows = await readInSteps(db, record);
  return { version: rows[0]?.version ?? 0, links: rows.filter(({ target }) => target !== null) as LinkTable[] };
}

/** Newest first. `seq` is null for a version from before there were paths. */
export const listVersionSeqs = (db: Db, itemKey: number, after: number, upTo: number, limit: number) =>
  readInSteps(
    db,
    db.sql
      .selectFrom("revisions")
      .select(["version", "seq", "restored_version", "undid"])
      .where("item_key", "=", itemKey)
      .where("version", ">", after)
      .where("version", "<=", upTo)
      .orderBy("version", "desc")
      .limit(limit),
  );

export interface RecordChange {
  item_key: number;
  version: number;
  seq: number;
  added: LinkTable[];
  removed: LinkTable[];
}

/** Leaves out an item that was erased meanwhile. */
export async function updateRecords(tx: Tx, changes: RecordChange[]) {
  const erased = await inChunks(changes, (chunk) => {
    const keys = chunk.map(({ item_key }) => item_key);
    return tx.sql.selectFrom("items").select("key").where("key", "in", keys).where("state", "=", "erased").execute();
  });
  const kept = changes.filter(({ item_key }) => !erased.some(({ key }) => key === item_key));
  for (const { item_key, seq, removed } of kept) {
    const keys = removed.map(({ syntax, target }) => `${syntax}:${target}`);
    const open = tx.sql.updateTable("links").where("item_key", "=", item_key).where("until_seq", "is", null);
    await inChunks(keys, (chunk) =>
      open.set({ until_seq: seq }).where(sql`syntax || ':' || target`, "in", chunk).execute(),
    );
  }
  const added = kept.flatMap((change) => change.added);
  await inChunks(added, (chunk) => tx.sql.insertInto("links").values(chunk).execute());
  await inChunks(kept, (chunk) =>
    tx.sql
      .insertInto("link_sources")
      .values(chunk.map(({ item_key, version }) => ({ item_key, version })))
      .onConflict((conflict) => conflict.column("item_key").doUpdateSet({ version: sql`excluded.version` }))
      .execute(),
  );
}

/** A link's target is a piece of the item's text, so it goes at once. */
export async function eraseLinks(tx: Tx, itemKey: number) {
  await lockFollower(tx, linksCursor);
  await tx.sql.deleteFrom("links").where("item_key", "=", itemKey).execute();
  await tx.sql.deleteFrom("link_sources").where("item_key", "=", itemKey).execute();
}

/** The next `limit` items after `after` that this person may read and that have a link to any of `names`, with those links. */
export function listLinksNaming(db: Db, userId: string | null, names: string[], after: number, limit: number) {
  const naming = db.sql
    .selectFrom("links")
    .innerJoin("items", "items.key", "links.item_key")
    .where("name", "in", names)
    .where("until_seq", "is", null)
    .where("state", "=", "live")
    .where(readableBy(userId));
  const sources = naming.select("item_key").distinct().where("item_key", ">", after).orderBy("item_key").limit(limit);
  const links = naming
    .select([...sourceColumns, "title", pathOfItem.as("path"), "syntax", "target", "links.since_seq"])
    .where("item_key", "in", sources)
    .orderBy("item_key");
  return readInSteps(db, links);
}

/** Who made each of these changes. */
export async function findAuthors(db: Db, seqs: number[]) {
  const rows = await inChunks([...new Set(seqs)], (chunk) =>
    db.sql.selectFrom("changes").select(["seq", "user_id"]).where("seq", "in", chunk).execute(),
  );
  return new Map(rows.map(({ seq, user_id }) => [seq, user_id]));
}
