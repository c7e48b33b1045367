import type { Compilable, RawBuilder } from "kysely";
import type { Db } from "./dialect";

/**
 * Runs a select whose rows may be many or large, letting other requests through between them. They are still of one
 * moment. PostgreSQL's rows arrive in pieces anyway.
 */
export async function readInSteps<Row>(db: Db, select: Compilable<Row> | RawBuilder<Row>): Promise<Row[]> {
  const query = select.compile(db.sql);
  return db.dialect.readInSteps?.<Row>(db, query.sql, query.parameters) ?? (await db.sql.executeQuery(query)).rows;
}
