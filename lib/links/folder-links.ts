import type { Db } from "@/db/dialect";
import { traceFolders } from "@/db/links/targets";
import type { Question } from "./matching";
import { keysFor } from "./spelling";

const levelsOf = (path: string) => path.split("/").length;

const folderKeysFor = (link: Question) => link.stays.flatMap(({ folder }) => keysFor(link, folder));

/** The folder that each link leads to. One that is gone is looked for where the last thing in it went. */
export async function findFolders(db: Db, userId: string | null, links: Question[]) {
  const keys = new Set(links.flatMap(folderKeysFor));
  const folders = new Map([["", ""]]);
  for (const { key, inside, left } of await traceFolders(db, userId, [...keys].filter(Boolean))) {
    const [former, now] = left?.split("\n") ?? [];
    if (inside) folders.set(key, inside.split("/").slice(0, levelsOf(key)).join("/"));
    else if (former && now)
      folders.set(
        key,
        now
          .split("/")
          .slice(0, levelsOf(key) - levelsOf(former))
          .join("/"),
      );
  }
  return new Map(
    links.flatMap((link) => {
      const [folder] = folderKeysFor(link).flatMap((key) => folders.get(key) ?? []);
      return folder === undefined ? [] : [[link, folder] as const];
    }),
  );
}
