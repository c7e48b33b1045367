import { type Kysely, sql } from "kysely";
import type { Db } from "../dialect";
import { firstRow, prepared } from "../prepared";
import type { Flag, Schema } from "../schema";

const holderColumns = ["users.id as user_id", "users.name", "users.role"] as const;

const tokenHolders = (db: Kysely<Schema>) =>
  db
    .selectFrom("tokens")
    .innerJoin("users", "users.id", "tokens.user_id")
    .select([...holderColumns, "tokens.id as credential_id", "tokens.read_only", "tokens.name as token_name"])
    .where("users.active", "=", sql.lit(1));

const byHashQuery = prepared<{ hash: string }>()((db, { hash }) => tokenHolders(db).where("secret_hash", "=", hash));

/** The active person behind a token. Read on every request, so that revoking takes effect at once. */
export const findTokenHolder = (db: Db, hash: string) => byHashQuery(db, { hash }).then(firstRow);

type TokenHolder = NonNullable<Awaited<ReturnType<typeof findTokenHolder>>>;
export type Holder = Omit<TokenHolder, "token_name"> & { token_name?: string };

export const listTokenHolders = async (db: Db, ids: string[]): Promise<Holder[]> =>
  ids.length === 0 ? [] : tokenHolders(db.sql).where("tokens.id", "in", ids).execute();

export const listSessionHolders = async (db: Db, ids: string[]): Promise<Holder[]> =>
  ids.length === 0
    ? []
    : db.sql
        .selectFrom("sessions")
        .innerJoin("users", "users.id", "sessions.userId")
        .select([...holderColumns, "sessions.id as credential_id", sql.lit<Flag>(0).as("read_only")])
        .where("users.active", "=", 1)
        .where("sessions.id", "in", ids)
        .where("sessions.expiresAt", ">", new Date().toISOString())
        .execute();
