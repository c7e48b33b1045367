import { type Compilable, CompiledQuery, type Kysely, sql } from "kysely";
import type { Db } from "./dialect";
import { isUnavailable } from "./errors";
import { firstRow, prepared, type Slots } from "./prepared";
import type { Schema } from "./schema";

const largestGroup = 64;

interface Asker<Values, Row> {
  values: Values;
  resolve(row: Row | undefined | Promise<Row | undefined>): void;
  reject(error: unknown): void;
}

const columnsOfWanted = new Proxy({}, { get: (_, name: string) => sql.ref(`wanted.${name}`) });

/** Whether the look-ups on `db` are asked together. SQLite has no round trip to share, nor has a transaction. */
const sharesLookups = (db: Db) => db.dialect.name === "postgres" && !("writing" in db);

/**
 * A prepared query for one row. On PostgreSQL, those asked in one turn of the event loop go as one query, which costs
 * little more than each would. It starts after the last was asked, so no answer is older than its question.
 */
export function lookup<Values extends object>(types: Record<keyof Values, "text" | "bigint">) {
  return <Row>(build: (db: Kysely<Schema>, values: Slots<Values>) => Compilable<Row>) => {
    const query = prepared<Values>()(build);
    const alone = (db: Db, values: Values) => query(db, values).then(firstRow);
    const gathering = new WeakMap<Db["sql"], Asker<Values, Row>[]>();
    let text: string | undefined;

    function textOfGroup(db: Db) {
      const one = build(db.sql, columnsOfWanted as Slots<Values>).compile();
      if (one.parameters.length > 0) throw new Error("Write a look-up's constants with sql.lit.");
      const columns = Object.entries({ place: "integer", ...types }).map(([name, type]) => `"${name}" ${type}`);
      // The offset keeps the planner to one index probe for each.
      return `select wanted.place, found.* from json_to_recordset($1) as wanted (${columns.join(", ")}),
        lateral (${one.sql} offset 0) as found`;
    }

    async function answer(db: Db, askers: Asker<Values, Row>[]) {
      const wanted = JSON.stringify(askers.map(({ values }, place) => ({ place, ...values })));
      try {
        const { rows } = await db.sql.executeQuery<{ place: number }>(CompiledQuery.raw(text as string, [wanted]));
        for (const { place, ...row } of rows) askers[place]?.resolve(row as Row);
        for (const { resolve } of askers) resolve(undefined);
      } catch (error) {
        // A value that the database refuses must fail only its own look-up.
        for (const { values, resolve, reject } of askers) {
          if (isUnavailable(error)) reject(error);
          else resolve(alone(db, values));
        }
      }
    }

    function groupFor(db: Db) {
      const open = gathering.get(db.sql);
      if (open && open.length < largestGroup) return open;
      text ??= textOfGroup(db);
      const askers: Asker<Values, Row>[] = [];
      gathering.set(db.sql, askers);
      setImmediate(() => {
        if (gathering.get(db.sql) === askers) gathering.delete(db.sql);
        void answer(db, askers);
      });
      return askers;
    }

    return (db: Db, values: Values): Promise<Row | undefined> =>
      sharesLookups(db)
        ? new Promise((resolve, reject) => groupFor(db).push({ values, resolve, reject }))
        : alone(db, values);
  };
}
