import type { Token } from "@/lib/contract/accounts";
import type { Db, Tx } from "../dialect";
import type { Schema } from "../schema";

export async function listTokens(db: Db, userId: string): Promise<Token[]> {
  const rows = await db.sql
    .selectFrom("tokens")
    .select(["id", "name", "read_only", "suggest_only", "created_at"])
    .where("user_id", "=", userId)
    .orderBy("created_at", "desc")
    .execute();
  return rows.map((row) => ({ ...row, read_only: row.read_only === 1, suggest_only: row.suggest_only === 1 }));
}

export async function insertToken(tx: Tx, token: Schema["tokens"]) {
  await tx.sql.insertInto("tokens").values(token).execute();
}

export async function deleteToken(tx: Tx, userId: string, id: string): Promise<boolean> {
  const query = tx.sql.deleteFrom("tokens").where("user_id", "=", userId).where("id", "=", id);
  return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0;
}

export async function deleteTokensOf(tx: Tx, userId: string) {
  await tx.sql.deleteFrom("tokens").where("user_id", "=", userId).execute();
}
