import { type Database, openDatabase } from "../../db/database";
import { test as base } from "./fixtures";

/** `db` is the test's own connection to its workspace, as one more server would have. */
export const test = base.extend<{ db: Database }>({
  async db({ workspace }, use) {
    const db = await openDatabase({ dataDir: workspace.dataDir, databaseUrl: workspace.env.DATABASE_URL });
    await use(db);
    await db.close();
  },
});
