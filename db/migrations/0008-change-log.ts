import type { Tx } from "../dialect";
import { numberFrom, run, type Upgrade } from "./rebuild";

/** Each step reports its progress. */
const changesInStep = 100_000;

/**
 * The first change that names a version wrote it, so its revision says what happened. A later one shared, handed over
 * or published it, and nothing recorded which. Of an erased item, only the erasure is known.
 */
async function describeEarlierChanges(tx: Upgrade) {
  const { integer } = tx.dialect.types;
  await run(tx, `create table first_changes (seq ${integer} primary key)`);
  await run(tx, "insert into first_changes select min(seq) from changes group by item_key, version order by 1");
  const total = await numberFrom(tx, "select count(*) from first_changes");
  for (let after = 0, done = changesInStep; ; done += changesInStep) {
    const step = `select seq from first_changes where seq > ${after} order by seq limit ${changesInStep}`;
    const upTo = await numberFrom(tx, `select max(seq) from (${step}) as step`);
    if (upTo === 0) break;
    await run(
      tx,
      `update changes
      set action = revisions.action, changed_at = updated_at, changed_by = updated_by, user_id = author_id
      from revisions
      where seq > ${after} and seq <= ${upTo} and seq in (${step})
        and revisions.item_key = changes.item_key and revisions.version = changes.version`,
    );
    after = upTo;
    tx.report(`Describing changes: ${Math.floor(Math.min(1, done / total) * 100)}%`);
  }
  await run(tx, "drop table first_changes");
  await run(
    tx,
    `update changes set action = 'erased', changed_at = updated_at, changed_by = updated_by
    from items where state = 'erased' and seq = change_seq`,
  );
}

async function typedChanges(tx: Upgrade) {
  const columns = [
    "action text not null default 'unknown'",
    "changed_at text",
    "changed_by text",
    "user_id text references users (id)",
  ];
  for (const column of columns) await run(tx, `alter table changes add column ${column}`);
  await describeEarlierChanges(tx);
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
