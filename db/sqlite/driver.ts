import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from "kysely";
import { pacer } from "@/lib/workers/pace";
import { type Db, lockWaitMilliseconds } from "../dialect";
import { DatabaseUnavailable, isUnavailable } from "../errors";

const mostStatementsKept = 300;

export function translate(error: unknown): unknown {
  if (!(error instanceof Error && "code" in error)) return error;
  const code = String(error.code);
  if (/^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(code)) return new DatabaseUnavailable("locked", error);
  if (code === "SQLITE_FULL") return new DatabaseUnavailable("full", error);
  if (/^SQLITE_(IOERR|CANTOPEN|READONLY|NOMEM)/.test(code)) return new DatabaseUnavailable("down", error);
  return error;
}

/** SQLite's own busy timeout would stop the event loop, and every reader with it, so the wait is ours. */
export async function whenUnlocked<Result>(attempt: () => Result): Promise<Result> {
  const deadline = performance.now() + lockWaitMilliseconds;
  for (;;) {
    try {
      return attempt();
    } catch (thrown) {
      const error = translate(thrown);
      if (!isUnavailable(error) || error.reason !== "locked" || performance.now() > deadline) throw error;
    }
    await sleep(1 + Math.random() * 3);
  }
}

class Handle {
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(readonly native: Sqlite.Database) {}

  prepare(sql: string): Sqlite.Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      if (this.statements.size >= mostStatementsKept) this.statements.clear();
      statement = this.native.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }

  run<Row>(sql: string, parameters: readonly unknown[] = []): QueryResult<Row> {
    try {
      const statement = this.prepare(sql);
      if (statement.reader) return { rows: statement.all(parameters) as Row[] };
      return { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
    } catch (error) {
      throw translate(error);
    }
  }
}

class Connection implements DatabaseConnection {
  /** Set while this connection's transaction has the writer. */
  private release: (() => void) | undefined;

  constructor(private readonly driver: SqliteDriver) {}

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { writer } = this.driver;
    if (this.release) {
      await this.driver.pace();
      return writer.run(sql, parameters);
    }
    const read = await whenUnlocked(() => this.driver.read<Row>(sql, parameters));
    if (read) return read;
    const release = await this.driver.takeWriter();
    return whenUnlocked(() => writer.run<Row>(sql, parameters)).finally(release);
  }

  streamQuery(): never {
    throw new Error("Read in pages: a stream would hold the connection.");
  }

  async begin() {
    const release = await this.driver.takeWriter();
    try {
      // A deferred transaction that reads and then writes fails at once when another process has written.
      await whenUnlocked(() => this.driver.writer.run("begin immediate"));
      this.release = release;
      this.driver.pace = pacer();
    } catch (error) {
      release();
      throw error;
    }
  }

  end(how: "commit" | "rollback") {
    const { writer } = this.driver;
    if (!this.release) return;
    try {
      if (how === "commit") writer.run("commit");
    } finally {
      // SQLite has rolled back already after some errors, such as a full disk.
      if (writer.native.inTransaction) writer.run("rollback");
      this.release();
      this.release = undefined;
    }
  }
}

/** Unlike Kysely's own driver, this keeps prepared statements and lets reads pass a transaction that is waiting. */
export class SqliteDriver implements Driver {
  readonly writer: Handle;
  readonly reader: Handle;
  /** Of the open transaction. SQLite answers without yielding, so a long one would hold up every read. */
  pace = pacer();
  private writerFree: Promise<void> = Promise.resolve();

  constructor(
    writer: Sqlite.Database,
    reader: Sqlite.Database,
    private readonly onClosed?: () => void,
  ) {
    this.writer = new Handle(writer);
    this.reader = new Handle(reader);
  }

  /** Undefined for a statement that writes. */
  read<Row>(sql: string, parameters: readonly unknown[]): QueryResult<Row> | undefined {
    // The writer has the warm page cache, but inside a transaction it would show uncommitted rows.
    const handle = this.writer.native.inTransaction ? this.reader : this.writer;
    return handle.prepare(sql).readonly ? handle.run<Row>(sql, parameters) : undefined;
  }

  runAtOnce<Row>(db: Db, sql: string, parameters: readonly unknown[]): QueryResult<Row> | undefined {
    if ("writing" in db) return this.pace.isDue() ? undefined : this.writer.run(sql, parameters);
    try {
      return this.read(sql, parameters);
    } catch {
      // The usual way waits for a lock, and reports any other error.
      return undefined;
    }
  }

  takeWriter(): Promise<() => void> {
    return new Promise((granted) => {
      this.writerFree = this.writerFree.then(() => new Promise((release) => granted(release)));
    });
  }

  async init() {}

  async acquireConnection() {
    return new Connection(this);
  }

  beginTransaction(connection: Connection) {
    return connection.begin();
  }

  async commitTransaction(connection: Connection) {
    const { pace } = this;
    await pace();
    connection.end("commit");
    await pace();
  }

  async rollbackTransaction(connection: Connection) {
    connection.end("rollback");
  }

  async releaseConnection() {}

  async destroy() {
    const release = await this.takeWriter();
    this.reader.native.close();
    this.writer.native.close();
    this.onClosed?.();
    release();
  }
}
