import { type DatabaseLocation, hasWorkspace, openDatabase } from "@/db/database";
import { OperatorError } from "./settings";

/** A refused connection to a host with several addresses has a code and no message. */
export function reasonOf(error: unknown) {
  const { message, cause } = error as Error;
  return message || (cause as NodeJS.ErrnoException | undefined)?.code;
}

const explained =
  <Result>(reach: (settings: DatabaseLocation) => Promise<Result>) =>
  (settings: DatabaseLocation) =>
    reach(settings).catch((error) => {
      const { databaseUrl, dataDir } = settings;
      const place = databaseUrl ? "the database at DATABASE_URL" : `the data in ${dataDir} (DATA_DIR)`;
      throw new OperatorError(`Keepboth cannot use ${place}: ${reasonOf(error)}.`);
    });

/** Opens and migrates the database, or says in one sentence why not. */
export const openWorkspace = explained((settings) => openDatabase(settings, console.error));

export const workspaceExists = explained(hasWorkspace);
