import type { ColumnDataType, ColumnDefinitionBuilder, Expression, Kysely, QueryResult, RawBuilder } from "kysely";
import type { RateLimiterAbstract } from "rate-limiter-flexible";
import type { Schema } from "./schema";

interface RateLimit {
  name: string;
  points: number;
  seconds: number;
}

/** Everything that differs between SQLite and PostgreSQL. */
export interface Dialect {
  name: "sqlite" | "postgres";
  types: Record<"integer" | "bytes" | "boolean" | "timestamp", ColumnDataType>;
  autoincrement(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder;
  hasTable(db: Db, name: string): Promise<boolean>;
  /** The values of a JSON array, to follow `in`. One statement then serves lists of every length. */
  listOf<Value>(json: Expression<string> | string, type: "integer" | "text"): RawBuilder<Value>;
  /** Runs a statement without the dozen promises of Kysely's executor. Undefined if it would have to wait. */
  runAtOnce?<Row>(db: Db, sql: string, parameters: readonly unknown[]): QueryResult<Row> | undefined;
  /** See `readInSteps` in in-steps.ts. */
  readInSteps?<Row>(db: Db, sql: string, parameters: readonly unknown[]): Promise<Row[]>;
  /**
   * A transaction for a follower's own tables. Where the database can, it leaves the write lock to saves, and its work
   * must then never ask for that lock. A crash may lose it, whole.
   */
  transactAside<Result>(db: Db, work: (tx: Tx) => Promise<Result>): Promise<Result>;
  /** Its transactions exclude all others, but let unlocked saves commit. Only PostgreSQL has those. */
  unnumbered?: Kysely<Schema>;
  /** Spares a transaction from being cut off when its server pauses for a moment. See `transactBriskly`. */
  allowPauses?(tx: Tx): Promise<unknown>;
  /** Waits in line with this connection's writes, and holds later ones back until released. Only SQLite needs it. */
  takeWriter?(): Promise<() => void>;
  /** The same, for the reads that may pause. */
  takeLongReader?(): Promise<() => void>;
  /** Runs statements that take no parameters, in one round trip. */
  runScript(tx: Tx, statements: string[]): Promise<unknown>;
  /** Keeps a copy of what is committed, and returns a way to delete it. PostgreSQL leaves that to its own tools. */
  backUp?(label: string): () => void;
  /** Runs `work` on a connection that is set up for migrations, which may rewrite whole tables. */
  forMigrating<Result>(db: Db, work: (db: Db) => Promise<Result>): Promise<Result>;
  /** False where a commit can succeed although its answer is lost, so that trying it again could write twice. */
  failedCommitWroteNothing: boolean;
  rateLimiter(limit: RateLimit): RateLimiterAbstract;
}

/** What queries run on. Transactions take turns, under a lock that each holds from its start. */
export interface Db {
  sql: Kysely<Schema>;
  dialect: Dialect;
}

/** A Db inside a write transaction. */
export interface Tx extends Db {
  writing: true;
}

/** So that a frozen server holds up no other, PostgreSQL ends this with `CutOff` if `work` leaves it waiting. */
export const transactBriskly = <Result>({ sql, dialect }: Db, work: (tx: Tx) => Promise<Result>) =>
  sql.transaction().execute((inside) => work({ sql: inside, dialect, writing: true }));

export const transact = <Result>(db: Db, work: (tx: Tx) => Promise<Result>) =>
  transactBriskly(db, async (tx) => {
    await tx.dialect.allowPauses?.(tx);
    return work(tx);
  });

/** How long a write waits for the lock before it is refused. */
export const lockWaitMilliseconds = 5000;
