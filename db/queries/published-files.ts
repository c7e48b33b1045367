import { nameOf } from "@/lib/paths";
import type { Db, Tx } from "../dialect";
import { keyOf } from "./item-key";

/**
 * Makes these the only files that an article's public page serves, each at its `publicFileUrl`. Call it in the
 * transaction that publishes. A version that has been erased meanwhile is left out.
 */
export async function pinFiles(tx: Tx, item_key: number, versions: Iterable<{ version: string; path: string }>) {
  await tx.sql.deleteFrom("published_files").where("item_key", "=", item_key).execute();
  for (const { version, path } of versions) {
    if (!(await tx.sql.selectFrom("file_versions").select("id").where("id", "=", version).executeTakeFirst())) continue;
    await tx.sql
      .insertInto("published_files")
      .values({ item_key, version, name: nameOf(path) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export const findPublishedFile = (db: Db, { id, version, name }: { id: number; version: string; name: string }) =>
  db.sql
    .selectFrom("published_files")
    .innerJoin("publications", "publications.item_key", "published_files.item_key")
    .innerJoin("file_versions", "file_versions.id", "published_files.version")
    .select(["hash", "size", "published_at as modified_at"])
    .$narrowType<{ modified_at: string }>()
    .where("published_files.item_key", "=", keyOf({ collection: "articles", id }))
    .where("published_files.version", "=", version)
    .where("name", "=", name)
    .where("publications.version", "is not", null)
    .executeTakeFirst();
