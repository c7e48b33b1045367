import type { Tx } from "../dialect";
import { run } from "./rebuild";

/** Why a version was saved, through which token, and in which live sitting. */
export async function versionNotes(tx: Tx) {
  const columns = ["message text", "token_name text", `sitting ${tx.dialect.types.integer}`, "typists text"];
  for (const column of columns) await run(tx, `alter table revisions add column ${column}`);
  await run(tx, "create index revisions_sitting on revisions (item_key, sitting, version) where sitting is not null");
}
