import { sql } from "kysely";
import type { Tx } from "../dialect";
import { primary, required, tableOfItems } from "./columns";

const statements = {
  sqlite: [
    // Terms arrive folded and distinct, so FTS5 keeps neither text nor positions, and only splits at spaces.
    `create virtual table search_terms using fts5(
      terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '^=*+#'")`,
    // Segments are rewritten less often than by default, which takes a third off the cost of an update.
    "insert into search_terms (search_terms, rank) values ('automerge', 8), ('deletemerge', 30)",
    // At the default of 4, a scrub would report that it is done as soon as a save had added a segment.
    "insert into search_terms (search_terms, rank) values ('usermerge', 2)",
  ],
  postgres: [
    // `search_parts` holds the entries that are too long for one tsvector.
    "create table search_terms (seq bigint primary key, terms tsvector not null)",
    "create table search_parts (seq bigint not null, terms tsvector not null)",
    "create index search_parts_seq on search_parts (seq)",
    ...["search_terms", "search_parts"].flatMap((table) => [
      // Out of line, so that reading the `seq` of many matches touches few pages.
      `alter table ${table} alter terms set storage external, alter terms set statistics 0`,
      // Every search reads the whole pending list.
      `create index ${table}_gin on ${table} using gin (terms) with (gin_pending_list_limit = 512)`,
    ]),
  ],
};

export async function search(tx: Tx) {
  const { schema } = tx.sql;
  const { integer } = tx.dialect.types;
  await tableOfItems(tx, "search_entries")
    .addColumn("seq", integer, primary)
    .addColumn("digest", "text", required)
    .addUniqueConstraint("search_entries_item", ["collection", "item_id"])
    .execute();
  await schema
    .createTable("search_progress")
    .addColumn("seq", integer, required)
    .addColumn("scrubbing", "integer", required)
    .execute();
  await sql`insert into search_progress values (0, 0)`.execute(tx.sql);
  for (const statement of statements[tx.dialect.name]) await sql.raw(statement).execute(tx.sql);
}
