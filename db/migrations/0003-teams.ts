import { type ColumnDefinitionBuilder, sql } from "kysely";
import type { Tx } from "../dialect";
import { primary, required, startingAt, tableOfItems, unique } from "./columns";

const user = (column: ColumnDefinitionBuilder) => column.notNull().references("users.id");

/** The tables that better-auth expects, with our own columns added to `users`. */
async function betterAuthTables({ sql: { schema }, dialect: { types } }: Tx) {
  const table = (name: string) =>
    schema
      .createTable(name)
      .addColumn("id", "text", primary)
      .addColumn("createdAt", types.timestamp, required)
      .addColumn("updatedAt", types.timestamp, required);

  await table("users")
    .addColumn("name", "text", required)
    .addColumn("email", "text", unique)
    .addColumn("emailVerified", types.boolean, startingAt(false))
    .addColumn("image", "text")
    .addColumn("role", "text", required)
    .addColumn("active", "integer", startingAt(1))
    .addColumn("access_losses", "integer", startingAt(0))
    .execute();
  await table("sessions")
    .addColumn("userId", "text", user)
    .addColumn("token", "text", unique)
    .addColumn("expiresAt", types.timestamp, required)
    .addColumn("ipAddress", "text")
    .addColumn("userAgent", "text")
    .execute();
  await table("accounts")
    .addColumn("userId", "text", user)
    .addColumn("accountId", "text", required)
    .addColumn("providerId", "text", required)
    .addColumn("password", "text")
    .addColumn("accessToken", "text")
    .addColumn("refreshToken", "text")
    .addColumn("idToken", "text")
    .addColumn("accessTokenExpiresAt", types.timestamp)
    .addColumn("refreshTokenExpiresAt", types.timestamp)
    .addColumn("scope", "text")
    .execute();
  await table("verifications")
    .addColumn("identifier", "text", required)
    .addColumn("value", "text", required)
    .addColumn("expiresAt", types.timestamp, required)
    .execute();
}

export async function teams(tx: Tx) {
  const { schema } = tx.sql;
  const { integer } = tx.dialect.types;
  const tableOfSecrets = (name: string) =>
    schema.createTable(name).addColumn("id", "text", primary).addColumn("secret_hash", "text", unique);

  await betterAuthTables(tx);
  await tableOfSecrets("tokens")
    .addColumn("user_id", "text", user)
    .addColumn("name", "text", required)
    .addColumn("read_only", "integer", required)
    .addColumn("created_at", "text", required)
    .execute();
  await tableOfSecrets("links")
    .addColumn("purpose", "text", required)
    .addColumn("email", "text", required)
    .addColumn("role", "text", required)
    .addColumn("expires_at", "text", required)
    .addColumn("created_by", "text", user)
    .execute();
  await tableOfItems(tx, "shares")
    .addColumn("user_id", "text", user)
    .addColumn("access", "text", required)
    .addPrimaryKeyConstraint("shares_key", ["collection", "item_id", "user_id"])
    .execute();
  await schema
    .createTable("publications")
    .addColumn("article_id", integer, primary)
    .addColumn("publication_version", integer, required)
    .addColumn("version", integer)
    .addColumn("published_at", "text")
    .addColumn("published_by", "text")
    .addColumn("page_hash", "text")
    .addColumn("page", "text")
    .execute();

  // The shape that rate-limiter-flexible expects. Unlogged, since a count is not worth a flush to disk.
  if (tx.dialect.name === "postgres") {
    await sql`create unlogged table rate_limits (key text primary key, points integer not null default 0, expire bigint)`.execute(
      tx.sql,
    );
  }
}
