import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Comments, suggestions, the inbox, and tokens that only suggest. */
export async function review(tx: Tx) {
  const { integer, bytes } = tx.dialect.types;
  const authored = `item_key ${integer} not null references items (key), id ${integer} not null, seq ${integer} not null,
    created_at text not null, created_by text, user_id text, token_id text, token_name text`;
  for (const statement of [
    `create table suggestions (
      ${authored}, base_version ${integer} not null, state text not null, decided_at text, decided_by text,
      decision_message text, accepted_version ${integer}, partly integer not null, message text, title text not null,
      delta ${bytes} not null, primary key (item_key, id))`,
    `create table comments (
      ${authored}, thread_id ${integer} not null, suggestion_id ${integer}, version ${integer} not null,
      range_from integer, range_to integer, edited_at text, resolved_at text, resolved_by text, deleted integer not null,
      mentions text not null, reviewers text not null, quote text, text text not null, primary key (item_key, id))`,
    `create table inbox (
      user_id text not null references users (id), seq ${integer} not null, kind text not null,
      item_key ${integer} not null references items (key), comment_id ${integer}, token_name text,
      is_read integer not null, primary key (user_id, seq))`,
    "create index suggestions_open on suggestions (seq) where state = 'open'",
    "create index comments_thread on comments (item_key, thread_id)",
    "create index inbox_item on inbox (item_key, comment_id)",
    "create index inbox_unread on inbox (user_id, seq) where is_read = 0",
    `alter table changes add column comment_id ${integer}`,
    `alter table changes add column suggestion_id ${integer}`,
    "alter table revisions add column suggestion text",
    "alter table tokens add column suggest_only integer not null default 0",
  ]) {
    await run(tx, statement);
  }
}
