import { sql } from "kysely";
import { type Collection, collections } from "@/lib/contract/collections";
import type { Tx } from "./dialect";
import { insertChange, lastChangeSeq, nextChangeSeq } from "./queries/changes";
import { insertRevision } from "./queries/revisions";

/** More changes than a workspace can commit in that time. At this pace, 2^53 is 2,800 years away. */
const perMillisecond = 100;
const headStart = 1_000_000_000;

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

async function jumpItems(tx: Tx, collection: Collection, fresh: number) {
  const updated_at = new Date().toISOString();
  const ids = await tx.sql
    .selectFrom(collection)
    .select("id")
    .where("state", "<>", "erased")
    // Lists follow the feed, so this keeps their order.
    .orderBy("change_seq")
    .execute();
  for (const { id } of ids) {
    const { title, body, state } = await tx.sql
      .updateTable(collection)
      .set({ version: fresh, sharing_version: fresh, change_seq: nextChangeSeq })
      .where("id", "=", id)
      .returning(["title", "body", "state"])
      .executeTakeFirstOrThrow();
    const revision = { version: fresh, title, body, updated_at, updated_by: null, author_id: null };
    await insertRevision(tx, { collection, id }, { ...revision, action: "recovered" }, body);
    await insertChange(tx, { collection, id }, fresh, state !== "live");
  }
  await tx.dialect.continueIdsAfter(tx, collection, fresh);
}

async function jumpPublications(tx: Tx, fresh: number) {
  // An article that was published as it stands still is.
  await sql`
    update publications set version = ${fresh}
    where version = (select version from articles where id = article_id)`.execute(tx.sql);
  await sql`
    insert into publications (article_id, publication_version) select id, ${sql.lit(fresh)} from articles where true
    on conflict (article_id) do update set publication_version = excluded.publication_version`.execute(tx.sql);
}

/** For a database that has gone back in time: nothing handed out since then may come to mean something else. */
export async function jumpCounters(tx: Tx) {
  const fresh = await freshNumber(tx);
  // A change to no item, which nobody hears of. It moves the feed even when there are no items.
  const marker = { seq: fresh, collection: "documents", item_id: 0, version: 0, deleted: 1 } as const;
  await tx.sql.insertInto("changes").values(marker).execute();
  await jumpPublications(tx, fresh);
  for (const collection of collections) await jumpItems(tx, collection, fresh);
  // These may have been signed out of, used or withdrawn since.
  for (const table of ["sessions", "links", "presence"] as const) await tx.sql.deleteFrom(table).execute();
}
