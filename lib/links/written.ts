import type { Db } from "@/db/dialect";
import { findRecord, listVersionSeqs } from "@/db/links/records";
import { findRevision } from "@/db/queries/revisions";
import type { LinkTable } from "@/db/schema";
import type { ItemRef } from "@/lib/contract/collections";
import type { WrittenLink } from "@/lib/contract/links";
import { linkKey } from "@/lib/markdown/destinations";

// When each of an item's links was written, which decides where it leads.

export type FoundLink = WrittenLink & { embed: boolean };

/** `since` is the change that wrote it. */
export type DatedLink = FoundLink & { since: number };

export interface LinkFinder {
  /** Each link once. */
  findLinks(body: string): FoundLink[] | Promise<FoundLink[]>;
}

interface Versioned extends ItemRef {
  key: number;
  version: number;
}

type LinkRecord = Awaited<ReturnType<typeof findRecord>>;

/** How far back a link is traced through versions that the follower has not seen one by one. */
const tracedVersions = 50;

export const openLinks = ({ links }: LinkRecord) => links.filter(({ until_seq }) => until_seq === null);

const datesOf = (rows: LinkTable[]) => new Map(rows.map((row) => [linkKey(row), row.since_seq]));

/** The change that wrote a version, and the dates of the links that it is known to have had. */
async function datesAt(db: Db, itemKey: number, record: LinkRecord, version: number) {
  const seq = (await listVersionSeqs(db, itemKey, version - 1, version, 1))[0]?.seq ?? 0;
  const endOf = (row: LinkTable) => row.until_seq ?? Number.MAX_SAFE_INTEGER;
  // A link that was brought back has its old date, so its row seems to cover the time between. The first to end is right.
  const covering = record.links.filter((row) => row.since_seq <= seq && seq < endOf(row));
  return { seq, dates: datesOf(covering.sort((a, b) => endOf(b) - endOf(a))) };
}

const bodyAt = async (db: Db, item: Versioned, version: number) => (await findRevision(db, item, version))?.body ?? "";

/** Dates the links of a version that is newer than the record. A restore or an undo brings back the dates too. */
export async function dateLinks(db: Db, finder: LinkFinder, item: Versioned, record: LinkRecord, links: FoundLink[]) {
  const dates = datesOf(openLinks(record));
  const versions =
    links.length > 0 ? await listVersionSeqs(db, item.key, record.version, item.version, tracedVersions) : [];
  const wasRestored = versions.some(({ restored_version }) => restored_version !== null);
  let traced = links.map(linkKey).filter((key) => wasRestored || !dates.has(key));
  for (const { version, seq, restored_version, undid } of versions) {
    if (traced.length === 0) break;
    if (version < item.version) {
      const present = new Set((await finder.findLinks(await bodyAt(db, item, version))).map(linkKey));
      traced = traced.filter((key) => present.has(key));
    }
    const origin = restored_version ?? (undid && undid - 1);
    const earlier = origin ? await datesAt(db, item.key, record, origin) : undefined;
    for (const key of traced) dates.set(key, earlier?.dates.get(key) ?? earlier?.seq ?? seq ?? 0);
    if (restored_version !== null || seq === null) break;
  }
  return links.map((link): DatedLink => ({ ...link, since: dates.get(linkKey(link)) ?? 0 }));
}

/** The links of the version that was read. It does not wait for the follower. */
export async function currentLinks(db: Db, finder: LinkFinder, item: Versioned & { body: string }) {
  const record = await findRecord(db, item.key);
  if (record.version > item.version) return (await earlierLinks(db, finder, item, item)).links;
  if (record.version < item.version) return dateLinks(db, finder, item, record, await finder.findLinks(item.body));
  return openLinks(record).map(
    ({ syntax, target, embed, since_seq }): DatedLink => ({ syntax, target, embed: embed === 1, since: since_seq }),
  );
}

/** The links of an earlier version, and the change that wrote it. */
export async function earlierLinks(
  db: Db,
  finder: LinkFinder,
  item: Versioned,
  earlier: { version: number; body: string },
) {
  const record = await findRecord(db, item.key);
  const { seq, dates } = await datesAt(db, item.key, record, earlier.version);
  const found = await finder.findLinks(earlier.body);
  if (record.version < earlier.version) {
    return { seq, links: await dateLinks(db, finder, { ...item, version: earlier.version }, record, found) };
  }
  return { seq, links: found.map((link): DatedLink => ({ ...link, since: dates.get(linkKey(link)) ?? seq })) };
}
