import { type Kysely, sql } from "kysely";
import type { Db } from "../dialect";
import { lookup } from "../lookup";
import { prepared } from "../prepared";
import type { Flag, Schema } from "../schema";

const holderColumns = ["users.id as user_id", "users.name", "users.role"] as const;

const tokenHolders = (db: Kysely<Schema>) =>
  db
    .selectFrom("tokens")
    .innerJoin("users", "users.id", "tokens.user_id")
    .select([...holderColumns, "tokens.id as credential_id", "tokens.name as token_name"])
    .select(["tokens.read_only", "tokens.suggest_only"])
    .where("users.active", "=", sql.lit(1));

const byHashQuery = lookup<{ hash: string }>({ hash: "text" })((db, { hash }) =>
  tokenHolders(db).where("secret_hash", "=", hash),
);

/** The active person behind a token. Read on every request, so that revoking takes effect at once. */
export const findTokenHolder = (db: Db, hash: string) => byHashQuery(db, { hash });

type TokenHolder = NonNullable<Awaited<ReturnType<typeof findTokenHolder>>>;
export type Holder = Omit<TokenHolder, "token_name"> & { token_name?: string };

const tokensQuery = prepared<{ ids: string }>()((db, { ids }, dialect) =>
  tokenHolders(db).where("tokens.id", "in", dialect.listOf<string>(ids, "text")),
);

export const listTokenHolders = async (db: Db, ids: string[]): Promise<Holder[]> =>
  ids.length === 0 ? [] : (await tokensQuery(db, { ids: JSON.stringify(ids) })).rows;

const sessionsQuery = prepared<{ ids: string; now: string }>()((db, { ids, now }, dialect) =>
  db
    .selectFrom("sessions")
    .innerJoin("users", "users.id", "sessions.userId")
    .select([...holderColumns, "sessions.id as credential_id"])
    .select([sql.lit<Flag>(0).as("read_only"), sql.lit<Flag>(0).as("suggest_only")])
    .where("users.active", "=", sql.lit(1))
    .where("sessions.id", "in", dialect.listOf<string>(ids, "text"))
    .where("sessions.expiresAt", ">", now),
);

export const listSessionHolders = async (db: Db, ids: string[]): Promise<Holder[]> =>
  ids.length === 0 ? [] : (await sessionsQuery(db, { ids: JSON.stringify(ids), now: new Date().toISOString() })).rows;
