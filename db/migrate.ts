import { type Db, type Tx, transact } from "./dialect";
import { isUnavailable } from "./errors";
import { type Migration, migrations } from "./migrations";
import type { Report } from "./migrations/rebuild";

export type { Report };

const silent: Report = () => {};

async function pendingMigrations(db: Db): Promise<[string, Migration][]> {
  const applied = (await db.dialect.hasTable(db, "migrations"))
    ? (await db.sql.selectFrom("migrations").select("name").execute()).map(({ name }) => name)
    : [];
  const unknown = applied.find((name) => !Object.hasOwn(migrations, name));
  if (unknown) throw new Error(`it comes from a newer release of Keepboth (migration ${unknown}), so upgrade this one`);
  return Object.entries(migrations).filter(([name]) => !applied.includes(name));
}

export async function applyMigrations(tx: Tx, report = silent) {
  const pending = await pendingMigrations(tx);
  await tx.sql.schema
    .createTable("migrations")
    .ifNotExists()
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("applied_at", "text", (column) => column.notNull())
    .execute();
  for (const [name, apply] of pending) {
    report(`Applying migration ${name}`);
    await apply({ ...tx, report });
    await tx.sql.insertInto("migrations").values({ name, applied_at: new Date().toISOString() }).execute();
  }
}

async function migrateOnce(db: Db, report: Report) {
  let isUpgrade = false;
  await transact(db, async (tx) => {
    // Asked again under the lock: another process may have done the work meanwhile.
    const [[next] = []] = await pendingMigrations(tx);
    isUpgrade = next !== undefined && (await tx.dialect.hasTable(tx, "migrations"));
    if (!isUpgrade) return applyMigrations(tx);
    report("Upgrading the database. Stopping before the end changes nothing.");
    if (tx.dialect.backUp) report("Making a backup");
    const deleteBackup = tx.dialect.backUp?.(`before-${next}`);
    await applyMigrations(tx, report).catch((error) => {
      // Nothing has changed, and a supervisor that keeps restarting would fill the disk with copies.
      deleteBackup?.();
      throw error;
    });
  });
  if (isUpgrade) report("The database is upgraded.");
}

/** Another server's upgrade holds the lock for as long as it takes. */
async function migrateWhenUnlocked(db: Db, report: Report) {
  for (;;) {
    try {
      return await migrateOnce(db, report);
    } catch (error) {
      if (!isUnavailable(error) || error.reason !== "locked") throw error;
      report("Waiting to upgrade the database, which another process has locked");
    }
  }
}

/** Kysely's migrator takes neither a lock nor a transaction on SQLite, so two processes could run one step twice. */
export async function migrate(db: Db, report = silent): Promise<void> {
  if ((await pendingMigrations(db)).length === 0) return;
  await db.dialect.forMigrating(db, (connection) => migrateWhenUnlocked(connection, report));
}
