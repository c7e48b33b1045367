import { sql } from "kysely";
import type { Db, Tx } from "../dialect";
import { type Flag, flagOf, type ItemState } from "../schema";
import { engineOf } from "./engine";

interface Progress {
  /** The index reflects every change up to this one. */
  indexed: number;
  latest: number;
  scrubbing: Flag;
}

export async function readProgress(db: Db): Promise<Progress> {
  const { rows } = await sql<Progress>`
    select seq as indexed, scrubbing, (select coalesce(max(seq), 0) from changes) as latest from search_progress
  `.execute(db.sql);
  return rows[0] as Progress;
}

export async function saveProgress(tx: Tx, indexed: number) {
  await sql`update search_progress set seq = ${indexed}`.execute(tx.sql);
}

/** The changes that follow `after`, each with the size of its item's body as it is now. */
export async function listPending(db: Db, after: number, limit: number) {
  const { rows } = await sql<{ seq: number; item_key: number | null; bytes: number | null }>`
    select seq, item_key, (select octet_length(body) from items where key = item_key) as bytes
    from changes where seq > ${after} order by seq limit ${limit}`.execute(db.sql);
  return rows;
}

interface Source {
  key: number;
  state: ItemState;
  change_seq: number;
  title: string;
  body: string;
  /** This and `digest` are of the entry that the item has, if any. */
  seq: number | null;
  digest: string | null;
}

export async function listSources(db: Db, keys: number[]): Promise<Source[]> {
  const ofEntry = (column: string) => sql`(select ${sql.ref(column)} from search_entries where item_key = items.key)`;
  const { rows } = await sql<Source>`
    select key, state, change_seq, title, body, ${ofEntry("seq")} as seq, ${ofEntry("digest")} as digest
    from items where key ${engineOf(db).isAmong(keys)}`.execute(db.sql);
  return rows;
}

export async function removeEntries(tx: Tx, seqs: number[]) {
  if (seqs.length === 0) return;
  await sql`delete from search_entries where seq ${engineOf(tx).isAmong(seqs)}`.execute(tx.sql);
  await engineOf(tx).remove(tx, seqs);
}

/** A first step always asks for a next, so that the indexer hears of it. */
export async function scrub(tx: Tx, step: "first" | "next") {
  const hasMore = (await engineOf(tx).scrub(tx, step)) || step === "first";
  await sql`update search_progress set scrubbing = ${flagOf(hasMore)}`.execute(tx.sql);
}

/** Takes an item out of the index now, and starts overwriting the terms of all its versions. */
export async function eraseEntry(tx: Tx, itemKey: number) {
  await engineOf(tx).lock(tx);
  const sources = await listSources(tx, [itemKey]);
  await removeEntries(
    tx,
    sources.flatMap(({ seq }) => seq ?? []),
  );
  await scrub(tx, "first");
}
