import { type Db, type Tx, transact } from "./dialect";
import { type Migration, migrations } from "./migrations";

async function pendingMigrations(db: Db): Promise<[string, Migration][]> {
  const applied = (await db.dialect.hasTable(db, "migrations"))
    ? (await db.sql.selectFrom("migrations").select("name").execute()).map(({ name }) => name)
    : [];
  const unknown = applied.find((name) => !Object.hasOwn(migrations, name));
  if (unknown) throw new Error(`it comes from a newer release of Keepboth (migration ${unknown}), so upgrade this one`);
  return Object.entries(migrations).filter(([name]) => !applied.includes(name));
}

export async function applyMigrations(tx: Tx) {
  const pending = await pendingMigrations(tx);
  await tx.sql.schema
    .createTable("migrations")
    .ifNotExists()
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("applied_at", "text", (column) => column.notNull())
    .execute();
  for (const [name, apply] of pending) {
    await apply(tx);
    await tx.sql.insertInto("migrations").values({ name, applied_at: new Date().toISOString() }).execute();
  }
}

/** Kysely's migrator takes neither a lock nor a transaction on SQLite, so two processes could run one step twice. */
export async function migrate(db: Db): Promise<void> {
  if ((await pendingMigrations(db)).length === 0) return;
  await transact(db, async (tx) => {
    // Asked again under the lock: another process may have done the work meanwhile.
    const [[next] = []] = await pendingMigrations(tx);
    if (next && (await tx.dialect.hasTable(tx, "migrations"))) tx.dialect.backUp?.(`before-${next}`);
    await applyMigrations(tx);
  });
}
