import { randomUUID } from "node:crypto";
import { type SqlBool, sql } from "kysely";
import type { Person, PersonRequest } from "@/lib/contract/accounts";
import type { Db, Tx } from "../dialect";
import { lookup } from "../lookup";
import { flagOf } from "../schema";

const anyQuery = lookup<object>({})((db) => db.selectFrom("users").select("id").limit(sql.lit(1)));

export const hasUsers = async (db: Db) => (await anyQuery(db, {})) !== undefined;

/**
 * Who is first and who is the last admin depend on rows that a write does not touch, or that do not exist yet. So the
 * writes that decide either take turns at the workspace's one row.
 */
export async function lockUsers(tx: Tx) {
  await tx.sql.updateTable("workspace").set({ created_at: sql`created_at` }).execute();
}

export async function listPeople(db: Db, matching: { id?: string; email?: string } = {}): Promise<Person[]> {
  const rows = await db.sql
    .selectFrom("users")
    .select(["id", "name", "email", "role", "active"])
    .where((where) => where.and(matching))
    .orderBy("name")
    .orderBy("id")
    .execute();
  return rows.map((row) => ({ ...row, active: row.active === 1 }));
}

export const findPerson = async (db: Db, by: { id: string } | { email: string }): Promise<Person | undefined> =>
  (await listPeople(db, by))[0];

/** Writes a user and its password as better-auth's own sign-up would, but inside our transaction. */
export async function insertUser(tx: Tx, user: Pick<Person, "name" | "email" | "role">, passwordHash: string) {
  const now = new Date().toISOString();
  const stamps = { createdAt: now, updatedAt: now };
  const id = randomUUID();
  await tx.sql
    .insertInto("users")
    .values({ ...user, ...stamps, id })
    .execute();
  await tx.sql
    .insertInto("accounts")
    .values({ ...stamps, id, userId: id, accountId: id, providerId: "credential", password: passwordHash })
    .execute();
  return id;
}

const isActiveAdmin = sql<SqlBool>`(role = 'admin' and active = 1)`;

/** False if that would take away the last active admin. It follows `lockUsers`. */
export async function updateUser(tx: Tx, id: string, { name, role, active }: Required<PersonRequest>) {
  const now = new Date().toISOString();
  const deactivated_at = active ? null : sql<string>`coalesce(deactivated_at, ${now})`;
  const hasOtherAdmin = sql`exists (select 1 from users where id <> ${id} and ${isActiveAdmin})`;
  const { numUpdatedRows } = await tx.sql
    .updateTable("users")
    .set({ name, role, active: flagOf(active), deactivated_at, updatedAt: now })
    .where("id", "=", id)
    .$if(role !== "admin" || !active, (query) => query.where(sql<SqlBool>`(not ${isActiveAdmin} or ${hasOtherAdmin})`))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

export async function updatePassword(tx: Tx, userId: string, passwordHash: string) {
  await tx.sql.updateTable("accounts").set({ password: passwordHash }).where("userId", "=", userId).execute();
}

export async function deleteSessions(tx: Tx, userId: string) {
  await tx.sql.deleteFrom("sessions").where("userId", "=", userId).execute();
}
