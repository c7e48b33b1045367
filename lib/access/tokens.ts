import { randomUUID } from "node:crypto";
import type { Database } from "@/db/database";
import { insertToken } from "@/db/queries/tokens";
import { flagOf } from "@/db/schema";
import type { NewToken, TokenRequest } from "@/lib/contract/accounts";
import { hashOf, newSecret } from "./secrets";

export async function createToken(database: Database, userId: string, request: TokenRequest): Promise<NewToken> {
  const { name, read_only = false } = request;
  // The prefix lets people and secret scanners recognise one.
  const token = `kb_${newSecret()}`;
  const record = { id: randomUUID(), name, created_at: new Date().toISOString() };
  await database.write((tx) =>
    insertToken(tx, { ...record, user_id: userId, secret_hash: hashOf(token), read_only: flagOf(read_only) }),
  );
  return { ...record, read_only, token };
}
