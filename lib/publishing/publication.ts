import { hash } from "node:crypto";
import type { Tx } from "@/db/dialect";
import { insertChange } from "@/db/queries/changes";
import type { ItemHead } from "@/db/queries/items";
import { clearPublication, type PublicationRow, upsertPublication } from "@/db/queries/publications";
import type { Caller } from "@/lib/access/caller";
import { etagOf } from "@/lib/contract/collections";
import type { Publication } from "@/lib/contract/sharing";

export function describePublication(articleId: number, row: PublicationRow): Publication {
  const { version, published_at, published_by } = row;
  return {
    published: version && published_at ? { version, path: `/p/${articleId}`, published_at, published_by } : null,
    taken_down: row.taken_down === 1,
    etag: etagOf(row.publication_version, "p"),
  };
}

export const withHash = (page: string) => ({ page, page_hash: hash("sha256", page, "base64url").slice(0, 22) });

const announce = (tx: Tx, article: ItemHead) => insertChange(tx, { ...article, state: "live" });

/** Stores the finished page, so that anonymous readers cost one row and no rendering. */
export async function publish(tx: Tx, caller: Caller, article: ItemHead, page: string) {
  await upsertPublication(tx, article.id, {
    version: article.version,
    published_at: new Date().toISOString(),
    published_by: caller.name,
    ...withHash(page),
  });
  await announce(tx, article);
}

export async function withdraw(tx: Tx, article: ItemHead) {
  if (await clearPublication(tx, article.id)) await announce(tx, article);
}
