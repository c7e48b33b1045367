import { CompiledQuery, Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler, sql } from "kysely";
import type pg from "pg";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import type { Db, Dialect, Tx } from "../dialect";
import { isCutOff } from "../errors";
import type { Schema } from "../schema";
import { PostgresDriver, transactionLock, translate, writeLock } from "./driver";
import { briefPause, limitPauses, longPause } from "./pauses";
import { Pool } from "./pool";

async function checkServer({ sql: kysely }: Db) {
  const { rows } = await sql<{ version: number; encoding: string }>`
    select current_setting('server_version_num')::int as version, current_setting('server_encoding') as encoding`.execute(
    kysely,
  );
  for (const { version, encoding } of rows) {
    if (version < 150000) throw new Error("Keepboth needs PostgreSQL 15 or later");
    if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}; create it with ENCODING 'UTF8'`);
  }
}

const tryAside = <Result>({ sql: pool, dialect }: Db, work: (tx: Tx) => Promise<Result>, longestPause: number) =>
  pool.connection().execute(async (connection) => {
    try {
      // What a crash loses here is done again from the change log, so no flush is awaited.
      const settings = `set local synchronous_commit = off; set local lock_timeout = '14s'; ${limitPauses(longestPause)}`;
      await sql.raw(`begin isolation level read committed; ${settings}`).execute(connection);
      const result = await work({ sql: connection, dialect, writing: true });
      await sql`commit`.execute(connection);
      return result;
    } catch (error) {
      await sql`rollback`.execute(connection).catch(() => {});
      throw error;
    }
  });

const transactAside: Dialect["transactAside"] = (db, work) =>
  tryAside(db, work, briefPause).catch((error) =>
    isCutOff(error) ? tryAside(db, work, longPause) : Promise.reject(error),
  );

const kyselyOn = (driver: PostgresDriver) =>
  new Kysely<Schema>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
  });

export async function openPostgres(url: string, longestQueryMilliseconds = 15_000): Promise<Db> {
  const pool = new Pool(url, longestQueryMilliseconds);
  const driver = new PostgresDriver(pool, [transactionLock, writeLock]);
  const dialect: Dialect = {
    name: "postgres",
    types: { integer: "bigint", bytes: "bytea", boolean: "boolean", timestamp: "timestamptz" },
    autoincrement: (column) => column.generatedByDefaultAsIdentity().primaryKey(),
    hasTable: async (db, name) =>
      (await sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`.execute(db.sql))
        .rows.length > 0,
    listOf: (json, type) =>
      sql`(select value::${sql.raw(type === "text" ? type : "bigint")} from json_array_elements_text(${json}::json))`,
    transactAside,
    unnumbered: kyselyOn(driver.withLocks([transactionLock])),
    allowPauses: (tx) => sql.raw(limitPauses(longPause)).execute(tx.sql),
    runScript: (tx, statements) => tx.sql.executeQuery(CompiledQuery.raw(statements.join("; "))),
    async forMigrating(_, work) {
      const unlimited = await openPostgres(url, 0);
      return work(unlimited).finally(() => unlimited.sql.destroy());
    },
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
  const db = { sql: kyselyOn(driver), dialect };
  await checkServer(db).catch(async (error) => {
    await pool.end();
    throw error;
  });
  return db;
}
