import type { Db } from "../dialect";

export const findWorkspace = (db: Db) =>
  db.sql.selectFrom("workspace").select(["id", "secret"]).executeTakeFirstOrThrow();
