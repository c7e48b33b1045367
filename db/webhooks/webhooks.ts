import { type Insertable, type Selectable, sql, type Updateable } from "kysely";
import type { Db, Tx } from "../dialect";
import { firstRow, prepared } from "../prepared";
import { lastChangeSeq } from "../queries/changes";
import { lockFollower } from "../queries/followers";
import type { WebhookTable } from "./tables";

export const webhooksCursor = "webhooks";

export type WebhookRow = Selectable<WebhookTable>;

/** Every write to webhooks or deliveries starts with this, so that they take turns and cannot deadlock. */
export const lockWebhooks = (tx: Tx) => lockFollower(tx, webhooksCursor);

/** A sender's transaction. On PostgreSQL, saves do not wait for it. */
export const writeAside = <Result>(db: Db, work: (tx: Tx) => Promise<Result>) =>
  db.dialect.transactAside(db, (tx) => lockWebhooks(tx).then(() => work(tx)));

export async function skipPastChanges(tx: Tx) {
  const seq = await lastChangeSeq(tx);
  await tx.sql.updateTable("followers").set({ seq }).where("name", "=", webhooksCursor).execute();
}

const activeQuery = prepared()((db) =>
  db
    .selectFrom("webhooks")
    .selectAll()
    .select(
      sql<string | null>`(
        select min(due_at) from deliveries where webhook_id = webhooks.id and due_at is not null)`.as("first_due_at"),
    )
    .where("active", "=", sql.lit(1)),
);

export const listActiveWebhooks = async (db: Db) => (await activeQuery(db, {})).rows;

const anyQuery = prepared()((db) => db.selectFrom("webhooks").select("id").where("active", "=", sql.lit(1)));

export const hasActiveWebhooks = async (db: Db) => firstRow(await anyQuery(db, {})) !== undefined;

export const findWebhook = (db: Db, id: string) =>
  db.sql.selectFrom("webhooks").selectAll().where("id", "=", id).executeTakeFirst();

export const listWebhooks = (db: Db) =>
  db.sql.selectFrom("webhooks").selectAll().orderBy("created_at").orderBy("id").execute();

export const insertWebhook = (tx: Tx, row: Insertable<WebhookTable>) =>
  tx.sql.insertInto("webhooks").values(row).returningAll().executeTakeFirstOrThrow();

export const updateWebhook = (tx: Tx, id: string, changes: Updateable<WebhookTable>) =>
  tx.sql.updateTable("webhooks").set(changes).where("id", "=", id).returningAll().executeTakeFirstOrThrow();

export async function deleteWebhook(tx: Tx, id: string) {
  await tx.sql.deleteFrom("deliveries").where("webhook_id", "=", id).execute();
  await tx.sql.deleteFrom("webhooks").where("id", "=", id).execute();
}
