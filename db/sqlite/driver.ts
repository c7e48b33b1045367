import type Sqlite from "better-sqlite3";
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from "kysely";
import { pacer } from "@/lib/workers/pace";
import type { Db } from "../dialect";
import { Handle, whenUnlocked } from "./handle";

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

/** Given to one at a time, in the order of asking. Each gets a way to release it. */
function lock() {
  let free: Promise<void> = Promise.resolve();
  return () =>
    new Promise<() => void>((granted) => {
      free = free.then(() => new Promise((release) => granted(release)));
    });
}

/** Unlike Kysely's own driver, this keeps prepared statements and lets reads pass a transaction that is waiting. */
export class SqliteDriver implements Driver {
  readonly writer: Handle;
  readonly reader: Handle;
  /** Of the open transaction. SQLite answers without yielding, so a long one would hold up every read. */
  pace = pacer();
  /** For one long read at a time, which would keep every other read on its connection in the past. */
  private readonly longReader: Handle;
  private longReaderFree: Promise<unknown> = Promise.resolve();
  readonly takeWriter = lock();
  /** Long reads ask only from the front of their own line, so whoever else asks waits for one of them at most. */
  readonly takeLongReader = lock();

  constructor(
    writer: Sqlite.Database,
    openReader: () => Sqlite.Database,
    private readonly onClosed?: () => void,
  ) {
    this.writer = new Handle(writer);
    this.reader = new Handle(openReader());
    this.longReader = new Handle(openReader());
  }

  /** The writer has the warm page cache, but inside a transaction it would show uncommitted rows. */
  private get committed() {
    return this.writer.native.inTransaction ? this.reader : this.writer;
  }

  /** Undefined for a statement that writes. */
  read<Row>(sql: string, parameters: readonly unknown[]): QueryResult<Row> | undefined {
    const handle = this.committed;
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

  /** Most such reads turn out short. One that does not starts again, in line for the connection that may pause. */
  async readInSteps<Row>(db: Db, sql: string, parameters: readonly unknown[]): Promise<Row[]> {
    if ("writing" in db) {
      await this.pace();
      return this.writer.readPaced(sql, parameters, this.pace);
    }
    const pace = pacer();
    const rows = await whenUnlocked(() => this.committed.readIfQuick<Row>(sql, parameters));
    if (rows) return rows;
    const read = (release: () => void) =>
      whenUnlocked(() => this.longReader.readPaced<Row>(sql, parameters, pace)).finally(release);
    const reading = this.longReaderFree.then(pace).then(this.takeLongReader).then(read);
    this.longReaderFree = Promise.allSettled([reading]).then(() => {});
    return reading;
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
    await this.longReaderFree;
    this.longReader.native.close();
    this.reader.native.close();
    this.writer.native.close();
    this.onClosed?.();
    release();
  }
}
