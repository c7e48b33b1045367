import { Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler, sql } from "kysely";
import pg from "pg";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import { type Db, type Dialect, lockWaitMilliseconds } from "../dialect";
import type { Schema } from "../schema";
import { PostgresDriver, translate } from "./driver";

const ignore = () => {};

function createPool(url: string): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "keepboth",
    types,
    keepAlive: true,
    connectionTimeoutMillis: lockWaitMilliseconds,
    lock_timeout: lockWaitMilliseconds,
    query_timeout: 15_000,
    // A server that freezes while it holds the write lock must not stop the others for good.
    idle_in_transaction_session_timeout: 15_000,
  });
  // A lost connection fails its own query and leaves the pool. Unheard, the event would end the process.
  pool.on("error", ignore);
  pool.on("connect", (client) => client.on("error", ignore));
  return pool;
}

async function checkServer({ sql: kysely }: Db) {
  const { rows } = await sql<{ version: number; encoding: string; commit: string }>`
    select current_setting('server_version_num')::int as version, current_setting('server_encoding') as encoding,
      current_setting('synchronous_commit') as commit`.execute(kysely);
  for (const { version, encoding, commit } of rows) {
    if (version < 150000) throw new Error("Keepboth needs PostgreSQL 15 or later");
    if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}; create it with ENCODING 'UTF8'`);
    if (commit === "off") throw new Error("synchronous_commit is off, which can lose acknowledged saves; turn it on");
  }
}

export async function openPostgres(url: string): Promise<Db> {
  const pool = createPool(url);
  const dialect: Dialect = {
    name: "postgres",
    types: { integer: "bigint", bytes: "bytea", boolean: "boolean", timestamp: "timestamptz" },
    autoincrement: (column) => column.generatedByDefaultAsIdentity().primaryKey(),
    hasTable: async (db, name) =>
      (await sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`.execute(db.sql))
        .rows.length > 0,
    continueIdsAfter: (tx, collection, id) =>
      sql`select setval(pg_get_serial_sequence(${collection}, 'id'), ${id})`.execute(tx.sql),
    failedCommitWroteNothing: false,
    rateLimiter: ({ name, points, seconds }) =>
      new RateLimiterPostgres({
        storeClient: {
          query: (query: pg.QueryConfig) => pool.query(query).catch((error) => Promise.reject(translate(error))),
        },
        storeType: "pool",
        tableName: "rate_limits",
        tableCreated: true,
        keyPrefix: name,
        points,
        duration: seconds,
      }),
  };
  const kysely = new Kysely<Schema>({
    dialect: {
      createDriver: () => new PostgresDriver(pool),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
  });
  const db = { sql: kysely, dialect };
  await checkServer(db).catch(async (error) => {
    await pool.end();
    throw error;
  });
  return db;
}
