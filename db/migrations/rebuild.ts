import { sql } from "kysely";
import type { Db, Tx } from "../dialect";

// Neither database can change a table's key in place, so its rows are moved to a new one.

/** How many lines of progress a large table gets. */
const reports = 20;

/** On SQLite each step frees the pages that the next one fills, so that the file hardly grows. */
const rowsInStep = 1000;

const leastPagesInStep = 100;

/** Takes a line for the operator. */
export type Report = (line: string) => void;

export interface Upgrade extends Tx {
  report: Report;
}

export interface Source {
  table: string;
  /** What the operator reads that it holds. */
  label: string;
  /** Makes the new rows from the rows of `table` that `chosen` picks. It must call the table `earlier`. */
  select(chosen: string): string;
}

export interface NewTable {
  name: string;
  /** `int8` and `bytes` stand for each database's own type. */
  columns: string;
  constraints: string[];
  sources: Source[];
}

export const run = async <Row>(db: Db, statement: string) => (await sql.raw<Row>(statement).execute(db.sql)).rows;

export const numberFrom = async (db: Db, query: string) =>
  Number((await run<{ found: number | null }>(db, `select (${query}) as found`))[0]?.found ?? 0);

const pagesOf = (tx: Tx, table: string) =>
  numberFrom(tx, `select pg_relation_size('${table}') / current_setting('block_size')::int`);

/** Each yields the share of the rows that it has moved. */
const movers = {
  async *sqlite(tx: Tx, target: string, { table, select }: Source) {
    const total = await numberFrom(tx, `select count(*) from ${table}`);
    for (let done = 0; done < total; done += rowsInStep) {
      const last = await numberFrom(
        tx,
        `select max(at) from (select rowid as at from ${table} order by 1 limit ${rowsInStep})`,
      );
      await run(tx, `insert into ${target} ${select(`earlier.rowid <= ${last}`)}`);
      await run(tx, `delete from ${table} where rowid <= ${last}`);
      yield Math.min(1, (done + rowsInStep) / total);
    }
  },

  async *postgres(tx: Tx, target: string, { table, select }: Source) {
    const total = await pagesOf(tx, table);
    const size = Math.max(leastPagesInStep, Math.ceil(total / reports));
    for (let done = 0; done < total; done += size) {
      const chosen = `earlier.ctid >= '(${done},0)' and earlier.ctid < '(${done + size},0)'`;
      await run(tx, `insert into ${target} ${select(chosen)}`);
      yield Math.min(1, (done + size) / total);
    }
  },
};

/** Creates a table from the rows of others, and drops those. */
export async function rebuild(tx: Upgrade, { name, columns, constraints, sources }: NewTable) {
  const { types, name: database } = tx.dialect;
  const typed = columns.replace(/\bint8\b/g, types.integer).replace(/\bbytes\b/g, types.bytes);
  // SQLite cannot add a constraint later. PostgreSQL checks a full table many times faster than each row as it comes.
  const isLate = database === "postgres";
  await run(tx, `create table ${name} (${[typed, ...(isLate ? [] : constraints)].join(", ")})`);
  for (const source of sources) {
    let reported = 0;
    for await (const share of movers[database](tx, name, source)) {
      if (Math.floor(share * reports) === reported) continue;
      reported = Math.floor(share * reports);
      tx.report(`Moving ${source.label}: ${Math.floor(share * 100)}%`);
    }
    await run(tx, `drop table ${source.table}`);
  }
  if (!isLate) return;
  await run(tx, `alter table ${name} ${constraints.map((constraint) => `add ${constraint}`).join(", ")}`);
  // Told that a table is empty, the planner would keep scanning it while an import fills it.
  if ((await pagesOf(tx, name)) >= leastPagesInStep) await run(tx, `analyze ${name}`);
}
