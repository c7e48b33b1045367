import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Bytes are stored once by their hash, in chunks. A file has versions, and a public page pins some of them. */
export async function files(tx: Tx) {
  const { integer, bytes } = tx.dialect.types;
  for (const statement of [
    "create table contents (id text not null primary key, hash text unique, expires_at text)",
    "create index contents_expiry on contents (expires_at) where expires_at is not null",
    `create table chunks (
      content_id text not null references contents (id), place integer not null, bytes ${bytes} not null,
      primary key (content_id, place))`,
    `create table files (
      key ${integer} not null primary key, id text not null unique, item_key ${integer} references items (key),
      state text not null, version text not null, hash text not null, size ${integer} not null,
      modified_at text not null)`,
    "create index files_item on files (item_key)",
    `create table file_versions (
      id text not null primary key, file_key ${integer} not null references files (key), seq ${integer} not null,
      hash text not null references contents (hash), size ${integer} not null, modified_at text not null)`,
    "create unique index file_versions_file on file_versions (file_key, seq)",
    "create index file_versions_hash on file_versions (hash)",
    `create table file_changes (
      seq ${integer} not null primary key references changes (seq), file_key ${integer} not null references files (key))`,
    `create table published_files (
      item_key ${integer} not null references items (key), version text not null references file_versions (id),
      name text not null, primary key (item_key, version, name))`,
    "create index published_files_version on published_files (version)",
  ]) {
    await run(tx, statement);
  }
  // Most files are compressed already, and trying again would lengthen the time under the write lock.
  if (tx.dialect.name === "postgres") await run(tx, "alter table chunks alter column bytes set storage external");
}
