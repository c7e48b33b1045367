import type { Database } from "@/db/database";
import { openWorkspace } from "@/lib/server/open-workspace";
import { readSettings } from "@/lib/server/settings";

/** For the commands that work on the database directly, beside any running server. */
export async function withDatabase<Result>(use: (database: Database) => Promise<Result>): Promise<Result> {
  const database = await openWorkspace(readSettings());
  try {
    return await use(database);
  } finally {
    await database.close();
  }
}
