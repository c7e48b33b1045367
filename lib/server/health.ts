import type { Database } from "@/db/database";
import { isUnavailable } from "@/db/errors";
import { lastChangeSeq } from "@/db/queries/changes";
import { retryLater } from "@/lib/contract/refusal";
import type { Log } from "./log";

const causes = {
  locked: "it is locked by something else",
  full: "its disk is full",
  down: "it is read-only, or its disk is full or failing",
};

/** Callers share a verdict, and so one line in the log. */
const logged = new WeakSet<Error>();

export async function checkHealth(database: Database, log: Log) {
  await lastChangeSeq(database);
  await database.checkWritable().catch((error) => {
    if (!isUnavailable(error)) throw error;
    if (!logged.has(error)) log.error({ error }, "the database takes no writes");
    logged.add(error);
    throw retryLater("unavailable", `The database can be read, but takes no writes: ${causes[error.reason]}.`, 2);
  });
}
