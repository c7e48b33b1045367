import type { Tx } from "../dialect";
import { run } from "./rebuild";

const statements = {
  sqlite: [
    "insert into search_terms (search_terms) values ('delete-all')",
    "delete from search_entries",
    // A batch then makes one segment, where the default of 1 MB would make a dozen to merge.
    `insert into search_terms (search_terms, rank) values ('hashsize', ${32 * 1024 * 1024})`,
  ],
  postgres: [
    "truncate search_terms, search_parts, search_entries",
    "alter index search_terms_gin reset (gin_pending_list_limit)",
  ],
};

/** Ranking needs other terms, and the order of each item's words. The follower builds the index again. */
export async function rankedSearch(tx: Tx) {
  const { integer, bytes } = tx.dialect.types;
  for (const statement of statements[tx.dialect.name]) await run(tx, statement);
  await run(tx, `create table search_sketches (seq ${integer} primary key, sketch ${bytes} not null)`);
  await run(tx, "update followers set seq = 0 where name = 'search'");
}
