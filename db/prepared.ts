import type { Compilable, CompiledQuery, Kysely, QueryResult, RawBuilder } from "kysely";
import { sql } from "kysely";
import type { Collection } from "@/lib/contract/collections";
import type { Db } from "./dialect";
import type { Schema } from "./schema";

class Slot {
  constructor(readonly name: string) {}
}

export type Slots<Values> = { [Name in keyof Values]-?: RawBuilder<Exclude<Values[Name], undefined>> };

const slots = new Proxy({}, { get: (_, name: string) => sql.val(new Slot(name)) });

/**
 * A query that Kysely builds once for each dialect and collection. On the paths that every request takes, building
 * a query costs more than running it.
 */
export function prepared<Values extends object>() {
  return <Row>(build: (db: Kysely<Schema>, values: Slots<Values>, collection: Collection) => Compilable<Row>) => {
    const compiled: Record<string, Partial<Record<Collection, CompiledQuery<Row>>>> = { sqlite: {}, postgres: {} };
    return async (db: Db, values: Values, collection: Collection = "documents"): Promise<QueryResult<Row>> => {
      const ofDialect = compiled[db.dialect.name] ?? {};
      ofDialect[collection] ??= build(db.sql, slots as Slots<Values>, collection).compile();
      const query = ofDialect[collection];
      const parameters = query.parameters.map((value) =>
        value instanceof Slot ? values[value.name as keyof Values] : value,
      );
      return db.dialect.runAtOnce?.<Row>(db, query.sql, parameters) ?? db.sql.executeQuery({ ...query, parameters });
    };
  };
}

export const firstRow = <Row>({ rows }: QueryResult<Row>): Row | undefined => rows[0];

export const changedAny = ({ numAffectedRows }: QueryResult<unknown>) => Boolean(numAffectedRows);
