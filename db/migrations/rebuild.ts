import { sql } from "kysely";
import type { Db, Tx } from "../dialect";

// Neither database can change a table's key in place, so its rows are moved to a new one.

/** A step reports its progress, and on SQLite frees pages for the next, so that the file hardly grows. */
const steps = 20;
const leastRowsInStep = 1000;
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

/** Each yields the share of the rows that it has moved. */
const movers = {
  async *sqlite(tx: Tx, target: string, { table, select }: Source) {
    const total = await numberFrom(tx, `select count(*) from ${table}`);
    const size = Math.max(leastRowsInStep, Math.ceil(total / steps));
    for (let done = 0; done < total; done += size) {
      const last = await numberFrom(
        tx,
        `select max(at) from (select rowid as at from ${table} order by 1 limit ${size})`,
      );
      await run(tx, `insert into ${target} ${select(`earlier.rowid <= ${last}`)}`);
      await run(tx, `delete from ${table} where rowid <= ${last}`);
      yield Math.min(1, (done + size) / total);
    }
  },

  async *postgres(tx: Tx, target: string, { table, select }: Source) {
    const total = await numberFrom(tx, `select pg_relation_size('${table}') / current_setting('block_size')::int`);
    const size = Math.max(leastPagesInStep, Math.ceil(total / steps));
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
    for await (const share of movers[database](tx, name, source)) {
      tx.report(`Moving ${source.label}: ${Math.floor(share * 100)}%`);
    }
    await run(tx, `drop table ${source.table}`);
  }
  if (!isLate) return;
  await run(tx, `alter table ${name} ${constraints.map((constraint) => `add ${constraint}`).join(", ")}`);
  await run(tx, `analyze ${name}`);
}
