import { CompiledQuery, sql } from "kysely";
import type { Tx } from "../dialect";
import type { SearchEngine, Term } from "../search/engine";
import { express } from "../search/expression";

const pagesPerScrub = 200;

const syntax = {
  term: ({ term, isPrefix }: Term) => `"${term}"${isPrefix ? "*" : ""}`,
  and: " AND ",
  or: " OR ",
  andNot: " NOT ",
};

const run = <Row>(tx: Tx, text: string, ...values: unknown[]) =>
  tx.sql.executeQuery<Row>(CompiledQuery.raw(text, values));

const totalChanges = async (tx: Tx) =>
  (await run<{ count: number }>(tx, "select total_changes() as count")).rows[0]?.count ?? 0;

export const sqliteSearch: SearchEngine = {
  async add(tx, entries) {
    for (const { seq, item_key, digest, sketch } of entries) {
      const insert = "insert into search_entries (seq, item_key, digest) values (?, ?, ?)";
      await run(tx, insert, seq, item_key, digest);
      await run(tx, "insert into search_sketches (seq, sketch) values (?, ?)", seq, sketch);
    }
    // FTS5 gathers rising rowids in memory, and writes them as one segment.
    for (const { seq, terms } of entries) {
      await run(tx, "insert into search_terms (rowid, terms) values (?, ?)", BigInt(seq), terms);
    }
  },

  async remove(tx, seqs) {
    // As one statement, since FTS5 does some work after each.
    await run(tx, "delete from search_terms where rowid in (select value from json_each(?))", JSON.stringify(seqs));
  },

  /** FTS5 only marks a row as deleted. Merging every segment drops its terms, and secure_delete blanks their pages. */
  async scrub(tx, step) {
    if (step === "first") {
      // A merge under way may have copied the terms already. With a new segment, FTS5 starts over instead of resuming.
      await run(tx, "insert into search_terms (rowid, terms) values (0, '=')");
      await run(tx, "delete from search_terms where rowid = 0");
    }
    const before = await totalChanges(tx);
    const pages = step === "first" ? -pagesPerScrub : pagesPerScrub;
    await run(tx, `insert into search_terms (search_terms, rank) values ('merge', ${pages})`);
    return (await totalChanges(tx)) - before >= 2;
  },

  async emptyLog(db) {
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db.sql);
    return rows[0]?.busy === 0;
  },

  // FTS5 seeks to a bound only if it is an integer, and better-sqlite3 binds numbers as floats.
  matching: (match, { before, floor }) => sql`
    select rowid as seq from search_terms
    where search_terms match ${express(match, syntax)} and rowid < ${BigInt(before)} and rowid >= ${BigInt(floor)}`,

  isAmong: (numbers) => sql`in (select value from json_each(${JSON.stringify(numbers)}))`,
};
