import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import type { QueryResult } from "kysely";
import { type Pace, pacer } from "@/lib/workers/pace";
import { lockWaitMilliseconds } from "../dialect";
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
export async function whenUnlocked<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  const deadline = performance.now() + lockWaitMilliseconds;
  for (;;) {
    try {
      return await attempt();
    } catch (thrown) {
      const error = translate(thrown);
      if (!isUnavailable(error) || error.reason !== "locked" || performance.now() > deadline) throw error;
    }
    await sleep(1 + Math.random() * 3);
  }
}

/** One connection to the file, with its prepared statements. */
export class Handle {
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

  /** Undefined if the select outlasts a turn. */
  readIfQuick<Row>(sql: string, parameters: readonly unknown[]): Row[] | undefined {
    const { isDue } = pacer();
    const rows: Row[] = [];
    for (const row of this.prepare(sql).iterate(parameters)) {
      if (isDue()) return undefined;
      rows.push(row as Row);
    }
    return rows;
  }

  /** Until this ends, the connection can write nothing and sees nothing new. */
  async readPaced<Row>(sql: string, parameters: readonly unknown[], pace: Pace): Promise<Row[]> {
    const rows: Row[] = [];
    try {
      for (const row of this.prepare(sql).iterate(parameters)) {
        rows.push(row as Row);
        if (pace.isDue()) await pace();
      }
      return rows;
    } catch (error) {
      throw translate(error);
    }
  }
}
