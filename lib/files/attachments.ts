import type { Db, Tx } from "@/db/dialect";
import { listBodies } from "@/db/links/records";
import { listAheadOfLinks, listLinksEverNaming } from "@/db/links/uses";
import { anyMember } from "@/db/paths/scope";
import { listAttachments, traceFile, updateFileFrom } from "@/db/queries/files";
import type { ItemHead } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import { retryLater } from "@/lib/contract/refusal";
import { findLinks } from "@/lib/links/find-links";
import { resolveLinks } from "@/lib/links/resolve";
import { roughName } from "@/lib/links/spelling";
import { eraseVersions } from "./erasing";

type Use = Awaited<ReturnType<typeof listLinksEverNaming>>[number];

/** They are parsed under the write lock. */
const mostAhead = { items: 500, bytes: 256 * 1024 };

/** The links of the texts that the follower has yet to read. */
async function unrecordedLinks(db: Db): Promise<Use[]> {
  const ahead = await listAheadOfLinks(db);
  if (ahead.length > mostAhead.items || ahead.reduce((sum, { bytes }) => sum + bytes, 0) > mostAhead.bytes) {
    throw retryLater("unavailable", "Keepboth is still finding out which pages use this one's files. Try again.", 2);
  }
  const uses: Use[] = [];
  for (const source of ahead) {
    const [{ body = "" } = {}] = await listBodies(db, [source.key]);
    for (const link of findLinks(body)) uses.push({ ...source, ...link, since: source.change_seq });
  }
  return uses;
}

/** Whether a public page, or any version of another item, shows a file or links to it. */
async function isUsed(db: Db, fileKey: number, userId: string | null, unrecorded: Use[]) {
  const { paths, versions, isPublished } = await traceFile(db, fileKey);
  if (isPublished) return true;
  const names = [...new Set(paths.map(roughName))];
  const uses = [
    ...unrecorded.filter(({ target }) => names.includes(roughName(target))),
    ...(await listLinksEverNaming(db, names)),
  ];
  // One pass with every file that there has been, and one with those that there are now.
  for (const asOf of [0, undefined]) {
    const pages = uses.map((use) => ({ source: use, links: [use] }));
    const resolved = await resolveLinks(db, { userId, asOf }, pages);
    if (resolved.flat().some(({ to }) => to?.kind === "file" && versions.includes(to.version))) return true;
  }
  return false;
}

/**
 * Erases the files of an item that has just been erased, but for those that others use. One that stays keeps its
 * readers: a team's becomes a file of its own, and a private one still goes by the item's emptied row.
 */
export async function eraseAttachments(
  tx: Tx,
  caller: Caller,
  item: Pick<ItemHead, "key" | "visibility" | "owner_id">,
) {
  const files = await listAttachments(tx, item.key);
  if (files.length === 0) return;
  const unrecorded = await unrecordedLinks(tx);
  const reader = item.visibility === "team" ? anyMember : item.owner_id;
  for (const file of files) {
    if (!(await isUsed(tx, file.key, reader, unrecorded))) await eraseVersions(tx, caller, file);
    else if (item.visibility === "team") await updateFileFrom(tx, file, { item_key: null });
  }
}
