import type { Compilable, CompiledQuery, Kysely, QueryResult, RawBuilder } from "kysely";
import { sql } from "kysely";
import type { Db, Dialect } from "./dialect";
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
  return <Row>(build: (db: Kysely<Schema>, values: Slots<Values>) => Compilable<Row>) => {
    const compiled: Partial<Record<Dialect["name"], CompiledQuery<Row>>> = {};
    return async (db: Db, values: Values): Promise<QueryResult<Row>> => {
      const query = compiled[db.dialect.name] ?? build(db.sql, slots as Slots<Values>).compile();
      compiled[db.dialect.name] = query;
      const parameters = query.parameters.map((value) =>
        value instanceof Slot ? values[value.name as keyof Values] : value,
      );
      return db.dialect.runAtOnce?.<Row>(db, query.sql, parameters) ?? db.sql.executeQuery({ ...query, parameters });
    };
  };
}

export const firstRow = <Row>({ rows }: QueryResult<Row>): Row | undefined => rows[0];

export const changedAny = ({ numAffectedRows }: QueryResult<unknown>) => Boolean(numAffectedRows);
