import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from "kysely";
import pg from "pg";
import { CutOff, DatabaseUnavailable } from "../errors";
import { briefPause, limitPauses } from "./pauses";
import type { Pool } from "./pool";

const mostStatementsKept = 300;

// Any numbers will do, so long as every server takes the same ones.

/** Held by whatever changes an item or numbers a change. Unlocked saves take only this one. */
export const writeLock = 0x6b656570;

/** Held by every write transaction, and taken first, so that one which waits for live typing holds up no save. */
export const transactionLock = 0x6b656571;

export function translate(error: unknown): unknown {
  // What the server did not say is a failure to reach it.
  if (!(error instanceof pg.DatabaseError)) return new DatabaseUnavailable("down", error as Error);
  const code = error.code ?? "";
  if (code === "53100") return new DatabaseUnavailable("full", error);
  if (/^(55P03|40)/.test(code)) return new DatabaseUnavailable("locked", error);
  if (code === "25P03") return new CutOff(error);
  if (/^(08|53|57|58|25006)/.test(code) || /FATAL|PANIC/.test(error.severity ?? "")) {
    return new DatabaseUnavailable("down", error);
  }
  return error;
}

const isHangUp = (error: unknown): error is Error =>
  ["ECONNRESET", "EPIPE"].includes((error as NodeJS.ErrnoException).code ?? "");

class Connection implements DatabaseConnection {
  /** From the start of a write transaction until its commit is sent. */
  isUncommitted = false;
  private broken = false;
  /** Why the database hung up between two queries. The next one would fail without saying. */
  private farewell: Error | undefined;
  private readonly noteFarewell = (error: Error) => {
    this.farewell ??= error;
  };

  constructor(
    private readonly client: pg.PoolClient,
    private readonly names: Map<string, string>,
  ) {
    client.on("error", this.noteFarewell);
  }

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
      const cause = this.farewell ?? thrown;
      // In a large answer or statement, the reason is never heard. A commit may have gone through, though.
      const error = isHangUp(cause) && this.isUncommitted ? new CutOff(cause) : translate(cause);
      this.broken ||= error instanceof DatabaseUnavailable;
      throw error;
    }
  }

  async rollBack() {
    // Closing a broken connection rolls it back.
    if (!this.broken) await this.query("rollback");
  }

  release() {
    this.client.off("error", this.noteFarewell).release(this.broken);
  }

  /** A named statement is parsed once a connection. */
  private nameOf(sql: string): string | undefined {
    if (!this.names.has(sql) && this.names.size < mostStatementsKept) this.names.set(sql, `s${this.names.size}`);
    return this.names.get(sql);
  }
}

export class PostgresDriver implements Driver {
  constructor(
    private readonly pool: Pool,
    /** What each transaction takes, in this order. */
    private readonly locks: number[],
    private readonly names = new Map<string, string>(),
  ) {}

  /** A driver over the same connections. */
  withLocks(locks: number[]) {
    return new PostgresDriver(this.pool, locks, this.names);
  }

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
    const locks = this.locks.map((lock) => `select pg_advisory_xact_lock(${lock})`).join("; ");
    await connection.query(`begin isolation level read committed; ${limitPauses(briefPause)}; ${locks}`);
    connection.isUncommitted = true;
  }

  async commitTransaction(connection: Connection) {
    connection.isUncommitted = false;
    const { command } = await connection.query("commit");
    if (command !== "COMMIT") throw new Error("The transaction had failed, and was rolled back.");
  }

  async rollbackTransaction(connection: Connection) {
    await connection.rollBack();
  }

  async releaseConnection(connection: Connection) {
    connection.release();
  }

  destroy() {
    return this.pool.end();
  }
}
