import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** A follower records each item's links, and a link is looked up among the paths that there were when it was written. */
export async function links(tx: Tx) {
  const { integer } = tx.dialect.types;
  for (const statement of [
    `alter table revisions add column seq ${integer}`,
    "alter table publications add column file_links text",
    `create table link_sources (
      item_key ${integer} not null primary key references items (key), version ${integer} not null)`,
    `create table links (
      item_key ${integer} not null references items (key), syntax text not null, target text not null,
      embed integer not null, name text not null, since_seq ${integer} not null, until_seq ${integer})`,
    "create index links_item on links (item_key)",
    "create index links_name on links (name, item_key)",
    "create index paths_place on paths (name_key, folder_key)",
    "create index paths_former on paths (path_key) where until_seq is not null",
  ]) {
    await run(tx, statement);
  }
}
