import type { Invitation } from "@/lib/contract/accounts";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";

const columns = ["id", "purpose", "email", "role", "expires_at"] as const;

const unexpired = (db: Db) =>
  db.sql.selectFrom("invitations").select(columns).where("expires_at", ">", new Date().toISOString());

export const listInvitations = (db: Db): Promise<Invitation[]> => unexpired(db).orderBy("expires_at").execute();

export const findInvitation = (db: Db, secretHash: string): Promise<Invitation | undefined> =>
  unexpired(db).where("secret_hash", "=", secretHash).executeTakeFirst();

/** Deleting it is what reads it, so only one transaction gets it. */
export const takeInvitation = (tx: Tx, secretHash: string): Promise<Invitation | undefined> =>
  tx.sql
    .deleteFrom("invitations")
    .where("secret_hash", "=", secretHash)
    .where("expires_at", ">", new Date().toISOString())
    .returning(columns)
    .executeTakeFirst();

export async function insertInvitation(tx: Tx, invitation: Schema["invitations"]) {
  await tx.sql.insertInto("invitations").values(invitation).execute();
}

export async function deleteInvitations(tx: Tx, by: { id: string } | { email: string } | { created_by: string }) {
  const query = tx.sql.deleteFrom("invitations").where((where) => where.and(by));
  return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0;
}
