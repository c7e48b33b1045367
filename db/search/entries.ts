import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { pathOfItem } from "../paths/tenures";
import { lockFollower } from "../queries/followers";
import type { ItemState } from "../schema";
import type { Entry } from "./engine";
import { engineOf } from "./engine-of";

/** The name of the index's cursor among the followers. */
export const searchCursor = "search";

/** The bytes in the body of each item that has changed since its entry, by key. Neither database reads a body to measure it. */
export async function measureOutdated(db: Db, keys: number[]): Promise<Map<number, number>> {
  const { rows } = await sql<{ key: number; bytes: number }>`
    select key, octet_length(body) as bytes from items where key ${engineOf(db).isAmong(keys)}
      and not (state = 'live' and exists (select 1 from search_entries where seq = change_seq and item_key = key))`.execute(
    db.sql,
  );
  return new Map(rows.map(({ key, bytes }) => [key, bytes]));
}

interface Source {
  key: number;
  state: ItemState;
  change_seq: number;
  title: string;
  path: string;
  body: string;
  /** This and `digest` are of the entry that the item has, if any. */
  seq: number | null;
  digest: string | null;
}

export async function listSources(db: Db, keys: number[]): Promise<Source[]> {
  const ofEntry = (column: string) => sql`(select ${sql.ref(column)} from search_entries where item_key = items.key)`;
  const { rows } = await sql<Source>`
    select key, state, change_seq, title, ${pathOfItem} as path, body,
      ${ofEntry("seq")} as seq, ${ofEntry("digest")} as digest
    from items where key ${engineOf(db).isAmong(keys)}`.execute(db.sql);
  return rows;
}

/** Leaves out the items that were erased after their terms were worked out. */
export async function addEntries(tx: Tx, entries: Entry[]) {
  if (entries.length === 0) return;
  const keys = entries.map(({ item_key }) => item_key);
  const { rows } = await sql<{ key: number }>`
    select key from items where key ${engineOf(tx).isAmong(keys)} and state = 'erased'`.execute(tx.sql);
  const erased = new Set(rows.map(({ key }) => key));
  const kept = entries.filter(({ item_key }) => !erased.has(item_key)).sort((a, b) => a.seq - b.seq);
  await engineOf(tx).add(tx, kept);
}

export async function removeEntries(tx: Tx, seqs: number[]) {
  if (seqs.length === 0) return;
  for (const table of ["search_entries", "search_sketches"]) {
    await sql`delete from ${sql.table(table)} where seq ${engineOf(tx).isAmong(seqs)}`.execute(tx.sql);
  }
  await engineOf(tx).remove(tx, seqs);
}

/** Takes an item out of the index now, and starts overwriting the terms of all its versions. `seq` is the erasure's. */
export async function eraseEntry(tx: Tx, itemKey: number, seq: number) {
  await lockFollower(tx, searchCursor);
  const sources = await listSources(tx, [itemKey]);
  await removeEntries(
    tx,
    sources.flatMap(({ seq }) => seq ?? []),
  );
  await engineOf(tx).scrub(tx, "first");
  await sql`insert into search_erasures (seq) values (${seq})`.execute(tx.sql);
}

/** The last erasure whose text may still be in the files, if any. */
export async function lastUnscrubbed(db: Db): Promise<number | null> {
  const { rows } = await sql<{ seq: number | null }>`select max(seq) as seq from search_erasures`.execute(db.sql);
  return rows[0]?.seq ?? null;
}

/** One short step in clearing erased text from the files. False if a reader, such as a backup, is in the way. */
export async function continueScrub(db: Db): Promise<boolean> {
  const engine = engineOf(db);
  const upTo = await lastUnscrubbed(db);
  if (await db.dialect.transactAside(db, (tx) => engine.scrub(tx, "next"))) return true;
  if (!(await engine.emptyLog(db))) return false;
  await db.dialect.transactAside(db, (tx) => sql`delete from search_erasures where seq <= ${upTo}`.execute(tx.sql));
  return true;
}
