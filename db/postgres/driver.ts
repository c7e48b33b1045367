import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from "kysely";
import pg from "pg";
import { DatabaseUnavailable } from "../errors";
import type { Pool } from "./pool";

const mostStatementsKept = 300;

/** Any number will do, so long as every server takes the same one. */
const writeLock = 0x6b656570;

export function translate(error: unknown): unknown {
  // What the server did not say is a failure to reach it.
  if (!(error instanceof pg.DatabaseError)) return new DatabaseUnavailable("down", error as Error);
  const code = error.code ?? "";
  if (code === "53100") return new DatabaseUnavailable("full", error);
  if (/^(55P03|40)/.test(code)) return new DatabaseUnavailable("locked", error);
  if (/^(08|53|57|58|25006|25P03)/.test(code) || /FATAL|PANIC/.test(error.severity ?? "")) {
    return new DatabaseUnavailable("down", error);
  }
  return error;
}

class Connection implements DatabaseConnection {
  broken = false;

  constructor(
    readonly client: pg.PoolClient,
    private readonly names: Map<string, string>,
  ) {}

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const name = parameters.length > 0 ? this.nameOf(sql) : undefined;
    const { rows, rowCount } = await this.query({ text: sql, values: [...parameters], name });
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
  }

  streamQuery(): never {
    throw new Error("Read in pages: a stream would hold the connection.");
  }

  async query(query: string | pg.QueryConfig) {
    try {
      return await this.client.query(query);
    } catch (thrown) {
      const error = translate(thrown);
      this.broken ||= error instanceof DatabaseUnavailable;
      throw error;
    }
  }

  /** A named statement is parsed once a connection. */
  private nameOf(sql: string): string | undefined {
    if (!this.names.has(sql) && this.names.size < mostStatementsKept) this.names.set(sql, `s${this.names.size}`);
    return this.names.get(sql);
  }
}

export class PostgresDriver implements Driver {
  private readonly names = new Map<string, string>();

  constructor(private readonly pool: Pool) {}

  async init() {}

  async acquireConnection() {
    try {
      return new Connection(await this.pool.connect(), this.names);
    } catch (error) {
      throw translate(error);
    }
  }

  /**
   * Writers take turns, as they do in SQLite. Changes are then numbered in commit order, so the feed cannot skip one,
   * and two batches cannot deadlock. READ COMMITTED lets each statement see what the last holder committed.
   */
  async beginTransaction(connection: Connection) {
    await connection.query(`begin isolation level read committed; select pg_advisory_xact_lock(${writeLock})`);
  }

  async commitTransaction(connection: Connection) {
    const { command } = await connection.query("commit");
    if (command !== "COMMIT") throw new Error("The transaction had failed, and was rolled back.");
  }

  /** Closing a broken connection rolls it back. */
  async rollbackTransaction(connection: Connection) {
    if (!connection.broken) await connection.query("rollback");
  }

  async releaseConnection(connection: Connection) {
    connection.client.release(connection.broken);
  }

  destroy() {
    return this.pool.end();
  }
}
