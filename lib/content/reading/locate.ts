import type { Db } from "@/db/dialect";
import { listFormerHolders, listHolders } from "@/db/queries/locations";
import type { Caller } from "@/lib/access/caller";
import type { Located } from "@/lib/contract/locations";
import { tagOf } from "@/lib/files/presenters";
import { pathKey } from "@/lib/paths";

const mostForOnePath = 10;

/** For each path, what is there and what was moved from there: all that an import could be about to duplicate. */
export async function locate(db: Db, { userId }: Caller, paths: string[]): Promise<Located[][]> {
  if (paths.length === 0) return [];
  const keys = paths.map(pathKey);
  const found = new Map(keys.map((key): [string, Located[]] => [key, []]));
  const rows = [
    ...(await listHolders(db, userId, keys)),
    ...(await listFormerHolders(db, userId, keys, "item_key")),
    ...(await listFormerHolders(db, userId, keys, "file_key")),
  ];
  for (const { asked, path, collection, id, title, hash } of rows) {
    const list = found.get(asked) ?? [];
    if (list.length >= mostForOnePath) continue;
    const where = { path, moved: pathKey(path) !== asked };
    if (hash !== null) list.push({ kind: "file", ...where, etag: tagOf({ hash }) });
    else if (collection && id && title) list.push({ kind: "item", ...where, collection, id, title });
  }
  return keys.map((key) => found.get(key) ?? []);
}
