import { sql } from "kysely";
import type { Db } from "../dialect";
import { lookupOrder, ownScope, seenFrom, teamScope } from "../paths/scope";

/** The items and files that a person sees, each with its current path. */
const holders = (db: Db, own: string) =>
  db.sql
    .selectFrom("paths")
    .leftJoin("items", "items.key", "paths.item_key")
    .leftJoin("files", "files.key", "paths.file_key")
    .select(["paths.path", "items.collection", "items.id", "items.title", "files.hash"])
    .where("paths.until_seq", "is", null)
    .where(seenFrom(own));

export function listHolders(db: Db, userId: string | null, pathKeys: string[]) {
  const own = ownScope(userId);
  return holders(db, own)
    .select("paths.path_key as asked")
    .where("paths.path_key", "in", pathKeys)
    .orderBy(lookupOrder(own))
    .execute();
}

/**
 * What has left these paths, last first: a file, or an item that was made there under a name that was given. A name
 * that only followed a title says nothing of where a text came from.
 */
export function listFormerHolders(db: Db, userId: string | null, pathKeys: string[], holder: "item_key" | "file_key") {
  const own = ownScope(userId);
  return holders(db, own)
    .innerJoin("paths as former", `former.${holder}`, `paths.${holder}`)
    .select("former.path_key as asked")
    .where("former.path_key", "in", pathKeys)
    .where("former.until_seq", "is not", null)
    .where("former.scope", "in", [teamScope, own])
    .whereRef("former.path_key", "<>", "paths.path_key")
    .$if(holder === "item_key", (query) => query.where(sql<boolean>`former.is_named = 1 and former.since_version <= 1`))
    .orderBy("former.since_seq", "desc")
    .execute();
}
