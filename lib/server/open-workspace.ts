import { type Database, openDatabase } from "@/db/database";
import { OperatorError, type Settings } from "./settings";

/** Opens and migrates the database, or says in one sentence why not. */
export async function openWorkspace(settings: Settings): Promise<Database> {
  try {
    return await openDatabase(settings);
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = message || (cause as NodeJS.ErrnoException | undefined)?.code;
    const place = settings.databaseUrl ? "the database at DATABASE_URL" : `the data in ${settings.dataDir} (DATA_DIR)`;
    throw new OperatorError(`Keepboth cannot use ${place}: ${reason}.`);
  }
}
