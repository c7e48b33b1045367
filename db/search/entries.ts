import { sql } from "kysely";
import type { Collection, ItemRef } from "@/lib/contract/collections";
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
  const bytesIn = (collection: Collection) =>
    sql`(select octet_length(body) from ${sql.table(collection)} where id = changes.item_id)`;
  const { rows } = await sql<ItemRef & { seq: number; bytes: number | null }>`
    select seq, collection, item_id as id,
      case collection when 'documents' then ${bytesIn("documents")} else ${bytesIn("articles")} end as bytes
    from changes where seq > ${after} order by seq limit ${limit}`.execute(db.sql);
  return rows;
}

interface Source {
  id: number;
  state: ItemState;
  change_seq: number;
  title: string;
  body: string;
  /** This and `digest` are of the entry that the item has, if any. */
  seq: number | null;
  digest: string | null;
}

export async function listSources(db: Db, collection: Collection, ids: number[]): Promise<Source[]> {
  const ofEntry = (column: string) =>
    sql`(select ${sql.ref(column)} from search_entries where collection = ${collection} and item_id = item.id)`;
  const { rows } = await sql<Source>`
    select id, state, change_seq, title, body, ${ofEntry("seq")} as seq, ${ofEntry("digest")} as digest
    from ${sql.table(collection)} as item where id ${engineOf(db).isAmong(ids)}`.execute(db.sql);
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
export async function eraseEntry(tx: Tx, { collection, id }: ItemRef) {
  await engineOf(tx).lock(tx);
  const sources = await listSources(tx, collection, [id]);
  await removeEntries(
    tx,
    sources.flatMap(({ seq }) => seq ?? []),
  );
  await scrub(tx, "first");
}
