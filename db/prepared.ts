import type { Compilable, CompiledQuery, Kysely, QueryResult, RawBuilder } from "kysely";
import { sql } from "kysely";
import type { Db, Dialect, Tx } from "./dialect";
import type { Schema } from "./schema";

class Slot {
  constructor(readonly name: string) {}
}

export type Slots<Values> = { [Name in keyof Values]-?: RawBuilder<Exclude<Values[Name], undefined>> };

const slots = new Proxy({}, { get: (_, name: string) => sql.val(new Slot(name)) });

/**
 * A query that Kysely builds once for each dialect. On the paths that every request takes, building a query costs more
 * than running it.
 */
export function prepared<Values extends object>() {
  return <Row>(build: (db: Kysely<Schema>, values: Slots<Values>, dialect: Dialect) => Compilable<Row>) => {
    const compiled: Partial<Record<Dialect["name"], CompiledQuery<Row>>> = {};
    function withValues(db: Db, values: Values): CompiledQuery<Row> {
      const query = compiled[db.dialect.name] ?? build(db.sql, slots as Slots<Values>, db.dialect).compile();
      compiled[db.dialect.name] = query;
      const parameters = query.parameters.map((value) =>
        value instanceof Slot ? values[value.name as keyof Values] : value,
      );
      return { ...query, parameters };
    }
    return Object.assign(async (db: Db, values: Values) => execute(db, withValues(db, values)), { withValues });
  };
}

const execute = <Row>(db: Db, query: CompiledQuery<Row>) =>
  db.dialect.runAtOnce?.<Row>(db, query.sql, query.parameters) ?? db.sql.executeQuery(query);

/** Runs writes, none of which reads what another writes, in one round trip on PostgreSQL. Gives the first one's result. */
export async function executeTogether(tx: Tx, first: CompiledQuery, ...others: CompiledQuery[]) {
  if (tx.dialect.name === "sqlite") {
    const result = await execute(tx, first);
    for (const query of others) await execute(tx, query);
    return result;
  }
  const parameters = [...first.parameters];
  const steps = others.map((query, index) => {
    const shifted = query.sql.replace(/\$(\d+)/g, (_, place) => `$${Number(place) + parameters.length}`);
    parameters.push(...query.parameters);
    return `step${index} as (${shifted})`;
  });
  return execute(tx, { ...first, sql: `with ${steps.join(", ")} ${first.sql}`, parameters });
}

export const firstRow = <Row>({ rows }: QueryResult<Row>): Row | undefined => rows[0];

export const changedAny = ({ numAffectedRows }: QueryResult<unknown>) => Boolean(numAffectedRows);
