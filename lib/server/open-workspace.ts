import { type Database, openDatabase } from "@/db/database";
import { OperatorError, type Settings } from "./settings";

/** A refused connection to a host with several addresses has a code and no message. */
export function reasonOf(error: unknown) {
  const { message, cause } = error as Error;
  return message || (cause as NodeJS.ErrnoException | undefined)?.code;
}

/** Opens and migrates the database, or says in one sentence why not. */
export async function openWorkspace(settings: Settings): Promise<Database> {
  try {
    return await openDatabase(settings);
  } catch (error) {
    const place = settings.databaseUrl ? "the database at DATABASE_URL" : `the data in ${settings.dataDir} (DATA_DIR)`;
    throw new OperatorError(`Keepboth cannot use ${place}: ${reasonOf(error)}.`);
  }
}
