import { randomUUID } from "node:crypto";
import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { deleteToken, insertToken, listTokens } from "@/db/queries/tokens";
import { flagOf } from "@/db/schema";
import type { NewToken, TokenRequest } from "@/lib/contract/accounts";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { Caller } from "./caller";
import { signedInUser } from "./permissions";
import { hashOf, newSecret } from "./secrets";

/** It takes a person and not a caller, since the command line makes tokens for anyone. */
export async function createToken(database: Database, userId: string, request: TokenRequest): Promise<NewToken> {
  const { name, read_only = false, suggest_only = false } = request;
  if (read_only && suggest_only)
    throw invalidField("suggest_only", "cannot go with read_only, which allows no suggestion");
  // The prefix lets people and secret scanners recognise one.
  const token = `kb_${newSecret()}`;
  const record = { id: randomUUID(), name, created_at: new Date().toISOString() };
  await database.write((tx) =>
    insertToken(tx, {
      ...record,
      user_id: userId,
      secret_hash: hashOf(token),
      read_only: flagOf(read_only),
      suggest_only: flagOf(suggest_only),
    }),
  );
  return { ...record, read_only, suggest_only, token };
}

export const getTokens = async (db: Db, caller: Caller) => listTokens(db, signedInUser(caller));

export async function revokeToken(database: Database, caller: Caller, id: string) {
  const userId = signedInUser(caller);
  if (await database.write((tx) => deleteToken(tx, userId, id))) return;
  throw new Refusal("not-found", "You have no such token.");
}
