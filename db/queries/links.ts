import type { Link } from "@/lib/contract/accounts";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";

const unexpired = (db: Db) =>
  db.sql
    .selectFrom("invitations")
    .select(["id", "purpose", "email", "role", "expires_at"])
    .where("expires_at", ">", new Date().toISOString());

export const listLinks = (db: Db): Promise<Link[]> => unexpired(db).orderBy("expires_at").execute();

export const findLink = (db: Db, secretHash: string): Promise<Link | undefined> =>
  unexpired(db).where("secret_hash", "=", secretHash).executeTakeFirst();

export async function insertLink(tx: Tx, link: Schema["invitations"]) {
  await tx.sql.insertInto("invitations").values(link).execute();
}

export async function deleteLinks(tx: Tx, by: { id: string } | { email: string } | { created_by: string }) {
  const query = tx.sql.deleteFrom("invitations").where((where) => where.and(by));
  return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0;
}
