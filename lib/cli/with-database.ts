import type { Database } from "@/db/database";
import { openWorkspace, workspaceExists } from "@/lib/server/open-workspace";
import { OperatorError, readSettings } from "@/lib/server/settings";
import { leaveToFolderOwner } from "./ownership";

/**
 * For the commands that work on the database directly, beside any running server. Run from another folder, or without
 * the server's settings, they would otherwise make a second workspace and report success.
 */
export async function withDatabase<Result>(
  use: (database: Database) => Promise<Result>,
  purpose: "use" | "create" | "recover" = "use",
): Promise<Result> {
  const settings = readSettings();
  const { databaseUrl, dataDir } = settings;
  const isMissing = !(await workspaceExists(settings));
  const place = databaseUrl ? "at DATABASE_URL" : `in ${dataDir}`;
  const advice = "Give this command the server's DATA_DIR or DATABASE_URL.";
  if (isMissing && purpose !== "create") throw new OperatorError(`There is no workspace ${place}. ${advice}`);
  const database = await openWorkspace({ ...settings, evenIfMoved: purpose === "recover" });
  if (isMissing) console.error(`Made a new workspace ${place}. Did you mean one that exists? ${advice}`);
  try {
    return await use(database);
  } finally {
    await database.close();
    if (!databaseUrl) leaveToFolderOwner(dataDir);
  }
}
