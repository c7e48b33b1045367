import { sql } from "kysely";
import type { Tx } from "./dialect";
import { jumpLive } from "./live/items";
import { executeTogether } from "./prepared";
import { changeInsert, lastChangeSeq, nextChangeSeq } from "./queries/changes";
import { insertFileChange } from "./queries/file-changes";
import { revisionInsert } from "./queries/revisions";
import { restartWebhooks } from "./webhooks/restoring";

/** More changes than a workspace can commit in that time. At this pace, 2^53 is 2,800 years away. */
const perMillisecond = 100;
const headStart = 1_000_000_000;

const operator = { userId: null, name: null };

/**
 * A number above every version, id and cursor that the workspace has ever handed out. It comes from the clock because
 * a fixed step would hand out the same numbers again when one backup is restored twice.
 */
async function freshNumber(tx: Tx): Promise<number> {
  const { created_at } = await tx.sql.selectFrom("workspace").select("created_at").executeTakeFirstOrThrow();
  const age = Date.now() - Date.parse(created_at);
  const fresh = headStart + age * perMillisecond;
  // No other counter outruns the feed, since each of their steps is a change.
  if (age < 0 || fresh <= (await lastChangeSeq(tx))) {
    throw new Error("this machine's clock is earlier than the backup, so set it right first");
  }
  return fresh;
}

async function jumpItems(tx: Tx, fresh: number) {
  const updated_at = new Date().toISOString();
  const keys = await tx.sql
    .selectFrom("items")
    .select("key")
    .where("state", "<>", "erased")
    // Lists follow the feed, so this keeps their order.
    .orderBy("change_seq")
    .execute();
  for (const { key } of keys) {
    const { title, body, state, change_seq } = await tx.sql
      .updateTable("items")
      .set({ version: fresh, sharing_version: fresh, change_seq: nextChangeSeq })
      .where("key", "=", key)
      .returning(["title", "body", "state", "change_seq"])
      .executeTakeFirstOrThrow();
    const revision = { version: fresh, title, body, updated_at, updated_by: null, author_id: null, seq: change_seq };
    await executeTogether(
      tx,
      revisionInsert(tx, key, { ...revision, action: "recovered" }, body),
      changeInsert(
        tx,
        { key, version: fresh, state },
        { action: "recovered", by: operator, at: updated_at, seq: change_seq },
      ),
    );
  }
  await tx.sql.updateTable("collections").set({ ids_after: fresh }).execute();
}

/** A file's tag is its hash and its versions are random, so only the feed needs telling. */
async function announceFiles(tx: Tx) {
  const files = await tx.sql.selectFrom("files").select("key").where("state", "=", "live").orderBy("key").execute();
  for (const { key } of files) await insertFileChange(tx, key, "recovered", operator);
}

async function jumpPublications(tx: Tx, fresh: number) {
  // An article that was published as it stands still is.
  await sql`
    update publications set version = ${fresh}
    where version = (select version from items where key = item_key)`.execute(tx.sql);
  await sql`
    insert into publications (item_key, publication_version)
    select key, ${sql.lit(fresh)} from items where collection = 'articles'
    on conflict (item_key) do update set publication_version = excluded.publication_version`.execute(tx.sql);
}

/** For a database that has gone back in time: nothing handed out since then may come to mean something else. */
export async function jumpCounters(tx: Tx) {
  const fresh = await freshNumber(tx);
  // A change to no item, which nobody hears of. It moves the feed even when there are no items.
  await tx.sql
    .insertInto("changes")
    .values({ seq: fresh, item_key: null, version: 0, deleted: 1, action: "recovered" })
    .execute();
  await jumpPublications(tx, fresh);
  await jumpItems(tx, fresh);
  await jumpLive(tx, fresh);
  await announceFiles(tx);
  await restartWebhooks(tx, fresh);
  // These may have been signed out of, used or withdrawn since.
  for (const table of ["sessions", "invitations", "presence"] as const) await tx.sql.deleteFrom(table).execute();
}
