import type { Tx } from "../dialect";
import { rebuild, run, type Upgrade } from "./rebuild";

/**
 * The first change that names a version wrote it, so its revision says what happened. A later one shared, handed over
 * or published it, and nothing recorded which. Of an erased item, only the erasure is known.
 */
async function typedChanges(tx: Upgrade) {
  // In a new table, since PostgreSQL takes several times longer to update every row.
  await run(
    tx,
    `create table described as
    select seq, logged.item_key, logged.version, deleted, coalesce(action, 'unknown') as action,
      updated_at, updated_by, author_id
    from (select *, row_number() over (partition by item_key, version order by seq) as place from changes) as logged
    left join revisions on place = 1 and revisions.item_key = logged.item_key and revisions.version = logged.version
    order by seq`,
  );
  await run(tx, "drop table changes");
  await rebuild(tx, {
    name: "changes",
    columns: `
      seq int8 not null, item_key int8, version int8 not null, deleted integer not null,
      action text not null default 'unknown', changed_at text, changed_by text, user_id text`,
    constraints: [
      "primary key (seq)",
      "foreign key (item_key) references items (key)",
      "foreign key (user_id) references users (id)",
    ],
    sources: [
      {
        table: "described",
        label: "described changes",
        select: (chosen) => `select * from described as earlier where ${chosen}`,
      },
    ],
  });
  await run(
    tx,
    `update changes set action = 'erased', changed_at = updated_at, changed_by = updated_by
    from items where state = 'erased' and seq = change_seq`,
  );
}

async function accessChanges(tx: Tx) {
  const { integer } = tx.dialect.types;
  await run(
    tx,
    `create table access_changes (
      seq ${integer} not null references changes (seq), user_id text not null references users (id),
      item_key ${integer} not null references items (key), access text not null, primary key (seq, user_id))`,
  );
  await run(tx, "create index access_changes_item on access_changes (item_key)");
  await run(tx, "alter table users drop column access_losses");
  await run(tx, "alter table users add column deactivated_at text");
  await run(tx, `update users set deactivated_at = '${new Date().toISOString()}' where active = 0`);
}

async function followers(tx: Tx) {
  const { integer } = tx.dialect.types;
  await run(tx, `create table followers (name text not null primary key, seq ${integer} not null)`);
  await run(tx, "insert into followers select 'search', seq from search_progress");
  await run(tx, `create table search_erasures (seq ${integer} primary key)`);
  await run(tx, "insert into search_erasures select 1 from search_progress where scrubbing = 1");
  await run(tx, "drop table search_progress");
}

/** A change says what happened, who did it and who gained or lost the item by it. Each follower has a cursor. */
export async function changeLog(tx: Upgrade) {
  await typedChanges(tx);
  await accessChanges(tx);
  await followers(tx);
}
