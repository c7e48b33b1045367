import { sql } from "kysely";
import type { Db } from "../dialect";

const shortestRestMilliseconds = 500;

/** Long values lie in a table's TOAST table, in rows of 2 KB. */
const fewestDeadRows = 500;

/** A vacuum reads all of a table's indexes, so a larger table is left to autovacuum, which paces itself. */
const largestTableBytes = 128 * 1024 * 1024;

const mostlyDead = sql<{ name: string }>`
  select relname as name from pg_class
  where relnamespace = (select oid from pg_namespace where nspname = current_schema())
    and pg_has_role(relowner, 'usage')
    and pg_stat_get_dead_tuples(reltoastrelid) > greatest(${sql.lit(fewestDeadRows)}, pg_stat_get_live_tuples(reltoastrelid))
    and pg_total_relation_size(oid) < ${sql.lit(largestTableBytes)}`;

/**
 * Each edit to a long page leaves its old body and search entry behind. Autovacuum comes once a minute, by when a run of
 * edits has grown the files for good. This frees a table's space for reuse once most of its long values are dead.
 */
export class Vacuum {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private restMilliseconds = shortestRestMilliseconds;
  private isClosed = false;

  constructor(private readonly db: Db) {}

  noteCommit() {
    if (this.timer || this.running || this.isClosed) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.running = this.run();
    }, this.restMilliseconds).unref();
  }

  async close() {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private async run() {
    const started = performance.now();
    // What fails here is left to autovacuum, and writes report a database that is down.
    await this.vacuum().catch(() => {});
    // A long reader, such as a backup, keeps dead rows from being freed, however often they are vacuumed.
    this.restMilliseconds = Math.max(shortestRestMilliseconds, (performance.now() - started) * 5);
    this.running = undefined;
  }

  private async vacuum() {
    for (const { name } of (await mostlyDead.execute(this.db.sql)).rows) {
      // Truncating would lock readers out.
      await sql`vacuum (skip_locked, truncate false) ${sql.id(name)}`.execute(this.db.sql);
    }
  }
}
