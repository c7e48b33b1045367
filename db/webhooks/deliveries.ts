import { type Expression, type SqlBool, sql, type Updateable } from "kysely";
import type { PageQuery } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import type { Db, Tx } from "../dialect";
import { mayBeSent } from "./facts";
import type { DeliveryTable } from "./tables";

const rowsInStatement = 500;

const ofWebhook = (db: Db, webhookId: string) => db.sql.selectFrom("deliveries").where("webhook_id", "=", webhookId);

const updateOf = (tx: Tx, webhookId: string) => tx.sql.updateTable("deliveries").where("webhook_id", "=", webhookId);

export async function lastDeliveryNumber(db: Db, webhookId: string) {
  const last = ofWebhook(db, webhookId).select("number").orderBy("number", "desc").limit(1);
  return (await last.executeTakeFirst())?.number ?? 0;
}

export async function insertDeliveries(tx: Tx, rows: DeliveryTable[]) {
  for (let done = 0; done < rows.length; done += rowsInStatement) {
    const some = rows.slice(done, done + rowsInStatement);
    await tx.sql.insertInto("deliveries").values(some).execute();
  }
}

export async function updateDeliveries(tx: Tx, webhookId: string, numbers: number[], set: Updateable<DeliveryTable>) {
  if (numbers.length > 0) await updateOf(tx, webhookId).set(set).where("number", "in", numbers).execute();
}

/** Counts an attempt before it is made, since the server may not live to see its end. */
export async function startAttempt(tx: Tx, webhookId: string, numbers: number[]) {
  const set = { attempts: sql<number>`attempts + 1`, sitting: null };
  await updateOf(tx, webhookId).set(set).where("number", "in", numbers).execute();
}

export const listGathering = (db: Db, webhookId: string) =>
  ofWebhook(db, webhookId).selectAll().where("sitting", "is not", null).execute();

export const listDue = (db: Db, webhookId: string, now: string, limit: number) =>
  ofWebhook(db, webhookId)
    .leftJoin("changes", "changes.seq", "deliveries.seq")
    .selectAll("deliveries")
    .select(sql<SqlBool>`(deliveries.seq is null or ${mayBeSent})`.as("may_be_sent"))
    .where("due_at", "<=", now)
    .orderBy("due_at")
    .orderBy("number")
    .limit(limit)
    .execute();

export async function countWaiting(db: Db, webhookId: string) {
  const waiting = ofWebhook(db, webhookId).where("due_at", "is not", null);
  return (await waiting.select(sql<number>`count(*)`.as("count")).executeTakeFirstOrThrow()).count;
}

/** Newest first, with one row to spare. */
export const listDeliveries = (db: Db, webhookId: string, { cursor, limit }: PageQuery) =>
  ofWebhook(db, webhookId)
    .selectAll()
    .where("number", "<", cursor ?? Number.MAX_SAFE_INTEGER)
    .orderBy("number", "desc")
    .limit(limit + 1)
    .execute();

export const findDelivery = (db: Db, webhookId: string, number: number) =>
  ofWebhook(db, webhookId).selectAll().where("number", "=", number).executeTakeFirst();

/** Ends the back-off of those that have failed, and puts them back in their order. */
export async function retryAtOnce(tx: Tx, webhookId: string) {
  const failed = updateOf(tx, webhookId).where("due_at", "is not", null).where("error", "is not", null);
  await failed.set({ due_at: sql.ref("created_at") }).execute();
}

export const finishedAs = (state: Exclude<DeliveryTable["state"], "waiting">, error: string | null) => ({
  state,
  error,
  sitting: null,
  due_at: null,
  finished_at: new Date().toISOString(),
});

type Ending = ReturnType<typeof finishedAs>;

async function endWaiting(tx: Tx, webhookId: string, ending: Ending, which: Expression<SqlBool>) {
  await updateOf(tx, webhookId).set(ending).where("due_at", "is not", null).where(which).execute();
  await trimLog(tx, webhookId);
}

export const cancelWaiting = (tx: Tx, webhookId: string, reason: string) =>
  endWaiting(tx, webhookId, finishedAs("cancelled", reason), sql`true`);

export const failOlderThan = (tx: Tx, webhookId: string, time: string, reason: string) =>
  endWaiting(tx, webhookId, finishedAs("failed", reason), sql`created_at < ${time}`);

export const failUpTo = (tx: Tx, webhookId: string, number: number, reason: string) =>
  endWaiting(tx, webhookId, finishedAs("failed", reason), sql`number <= ${number}`);

/** Keeps those that finished last. */
export async function trimLog(tx: Tx, webhookId: string) {
  const older = ofWebhook(tx, webhookId)
    .select("number")
    .where("finished_at", "is not", null)
    .orderBy("finished_at", "desc")
    .orderBy("number", "desc")
    .limit(2 ** 31)
    .offset(limits.deliveriesLogged);
  await tx.sql.deleteFrom("deliveries").where("webhook_id", "=", webhookId).where("number", "in", older).execute();
}
