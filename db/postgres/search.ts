import { sql } from "kysely";
import type { Tx } from "../dialect";
import type { Entry, SearchEngine, Term } from "../search/engine";
import { express, termsIn } from "../search/expression";

/** A tsvector holds under 1 MB, and a UTF-16 unit takes up to three bytes. */
const longestPart = 150_000;

const syntax = {
  term: ({ term, isPrefix }: Term) => `'${term}'${isPrefix ? ":*" : ""}`,
  and: " & ",
  or: " | ",
  andNot: " & !",
};

function* partsOf(terms: string) {
  for (let start = 0; start < terms.length; ) {
    const space = terms.indexOf(" ", start + longestPart);
    const end = space < 0 ? terms.length : space;
    yield terms.slice(start, end);
    start = end + 1;
  }
}

/** Skips PostgreSQL's own parser, and with it every limit on positions. */
const vectorOf = (terms: unknown) => sql`array_to_tsvector(string_to_array(${terms}, ' '))`;

const isAmong = (numbers: number[]) => sql`= any(${numbers}::bigint[])`;

/**
 * Every search reads all of GIN's pending list, so it is kept short. A large batch is quicker merged in one go, which
 * also keeps it from outrunning autovacuum. True if that is left to the caller; only the index's owner may do it.
 */
async function setPendingLimit(tx: Tx, entries: Entry[]) {
  const isLarge = entries.reduce((sum, { terms }) => sum + terms.length, 0) > longestPart;
  const { rows } = await sql<{ is_bulk: boolean }>`
    select is_bulk, set_config('gin_pending_list_limit', case when is_bulk then '64MB' else '512kB' end, true)
    from pg_class, lateral (select ${isLarge} and pg_has_role(relowner, 'usage') as is_bulk) as batch
    where oid = 'search_terms_gin'::regclass`.execute(tx.sql);
  return rows[0]?.is_bulk;
}

export const postgresSearch: SearchEngine = {
  async add(tx, entries) {
    const rows = entries.map((entry) => ({
      ...entry,
      terms: entry.terms.length > longestPart ? null : entry.terms,
      sketch: entry.sketch.toString("base64"),
    }));
    const isBulk = await setPendingLimit(tx, entries);
    await sql`
      with entry as (
        select * from json_to_recordset(${JSON.stringify(rows)}::json)
          as given (seq bigint, item_key bigint, digest text, terms text, sketch text)
      ), listed as (
        insert into search_entries (seq, item_key, digest) select seq, item_key, digest from entry
      ), sketched as (
        insert into search_sketches (seq, sketch) select seq, decode(sketch, 'base64') from entry
      )
      insert into search_terms (seq, terms) select seq, ${vectorOf(sql`terms`)} from entry where terms is not null
    `.execute(tx.sql);
    for (const { seq, terms } of entries.filter(({ terms }) => terms.length > longestPart)) {
      for (const part of partsOf(terms)) {
        await sql`insert into search_parts (seq, terms) values (${seq}, ${vectorOf(part)})`.execute(tx.sql);
      }
    }
    if (isBulk) await sql`select gin_clean_pending_list('search_terms_gin')`.execute(tx.sql);
  },

  async remove(tx, seqs) {
    await sql`
      with parts as (delete from search_parts where seq ${isAmong(seqs)})
      delete from search_terms where seq ${isAmong(seqs)}`.execute(tx.sql);
  },

  // Vacuum reclaims removed rows in its own time.
  scrub: async () => false,
  emptyLog: async () => true,

  matching(match, { before, floor }) {
    // As a subquery it is hidden from the planner, which for a common word would unpack every row instead of using GIN.
    const query = sql`(select ${express(match, syntax)}::tsquery)`;
    // An entry in parts is judged by which terms any part has. A stand-in for a prefix must not equal the whole word.
    const terms = new Map(termsIn(match).map((term) => [syntax.term(term), term.term + (term.isPrefix ? "~" : "")]));
    return sql`
      select seq from (
        select seq + 0 as seq from search_terms where terms @@ ${query}
        union all
        select part.seq
        from unnest(${[...terms.keys()]}::text[], ${[...terms.values()]}::text[]) as wanted (query, stand_in),
          lateral (select seq from search_parts where terms @@ wanted.query::tsquery offset 0) as part
        group by part.seq having array_to_tsvector(array_agg(stand_in)) @@ ${query}
      ) as found
      where seq < ${before} and seq >= ${floor} order by seq desc offset 0`;
  },

  isAmong,
};
