import { sql } from "kysely";
import type { PageQuery } from "@/lib/contract/fields";
import type { Db, Tx } from "../dialect";
import { flagOf, type Schema } from "../schema";
import { keyOf } from "./item-key";
import { readableBy } from "./readable";

const keyOfArticle = (id: number) => keyOf({ collection: "articles", id });

const publicationOf = (db: Db, articleId: number) =>
  db.sql.selectFrom("publications").where("item_key", "=", keyOfArticle(articleId));

const neverPublished = { publication_version: 0, version: null, published_at: null, published_by: null, taken_down: 0 };

export const findPublication = async (db: Db, articleId: number) =>
  (await publicationOf(db, articleId)
    .select(["publication_version", "version", "published_at", "published_by", "taken_down"])
    .executeTakeFirst()) ?? neverPublished;

export type PublicationRow = Awaited<ReturnType<typeof findPublication>>;

export const findPageHash = async (db: Db, articleId: number) =>
  (await publicationOf(db, articleId).select("page_hash").executeTakeFirst())?.page_hash ?? undefined;

export const findPage = (db: Db, articleId: number) =>
  publicationOf(db, articleId).select(["version", "page_hash", "page", "file_links"]).executeTakeFirst();

/** Does nothing if the article has been withdrawn or published again. */
export async function fillPage(
  tx: Tx,
  articleId: number,
  version: number,
  page: Pick<Schema["publications"], "page" | "page_hash" | "file_links">,
) {
  await tx.sql
    .updateTable("publications")
    .set(page)
    .where("item_key", "=", keyOfArticle(articleId))
    .where("version", "=", version)
    .where("page", "is", null)
    .execute();
}

/** Newest article first, with one row to spare. The title is the published one. A null `userId` lists them all. */
export const listPublications = (db: Db, userId: string | null, { cursor, limit }: PageQuery) =>
  db.sql
    .selectFrom("publications")
    .innerJoin("items", "items.key", "publications.item_key")
    .innerJoin("revisions", (join) =>
      join.onRef("revisions.item_key", "=", "items.key").onRef("revisions.version", "=", "publications.version"),
    )
    .select(["items.id", "revisions.title", "publications.version"])
    .select(["publication_version", "published_at", "published_by", "taken_down"])
    .where("collection", "=", "articles")
    .where("items.id", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .where(readableBy(userId))
    .orderBy("items.id", "desc")
    .limit(limit + 1)
    .execute();

const advanced = { publication_version: sql<number>`publications.publication_version + 1` };

/** False means that `baseVersion` is not the publication's current one. */
export async function upsertPublication(
  tx: Tx,
  itemKey: number,
  baseVersion: number,
  pinned: Omit<Schema["publications"], "item_key" | "publication_version" | "taken_down">,
) {
  const { numInsertedOrUpdatedRows } = await tx.sql
    .insertInto("publications")
    .values({ ...pinned, item_key: itemKey, publication_version: 1 })
    .onConflict((conflict) =>
      conflict
        .column("item_key")
        .doUpdateSet({ ...pinned, ...advanced, taken_down: 0 })
        .where("publications.publication_version", "=", baseVersion),
    )
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** For when an article's page comes or goes: the others that have links are rendered again when next read. */
export async function expireLinkingPages(tx: Tx, articleId: number) {
  await tx.sql
    .updateTable("publications")
    .set({ page: null, page_hash: null })
    .where("page_hash", "is not", null)
    .where("file_links", "is not", null)
    .where("item_key", "<>", keyOfArticle(articleId))
    .execute();
}

const unpinned = {
  version: null,
  published_at: null,
  published_by: null,
  page_hash: null,
  page: null,
  file_links: null,
};

/** False when there was nothing to change, or `baseVersion` is given and is not current. */
export async function clearPublication(
  tx: Tx,
  articleId: number,
  cause: "withdrawn" | "deleted" = "withdrawn",
  baseVersion?: number,
) {
  const { numUpdatedRows } = await tx.sql
    .updateTable("publications")
    .set({ ...advanced, ...unpinned, taken_down: flagOf(cause === "deleted") })
    .where("item_key", "=", keyOfArticle(articleId))
    .where((where) => where.and({ publication_version: baseVersion }))
    .where((where) => where("version", "is not", null).or("taken_down", "=", 1))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return false;
  await tx.sql.deleteFrom("published_files").where("item_key", "=", keyOfArticle(articleId)).execute();
  await expireLinkingPages(tx, articleId);
  return true;
}
