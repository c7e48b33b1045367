import Sqlite from "better-sqlite3";

/** JSON records by kind and key, in a file that one process has to itself. The system frees it when that one dies. */
export class RecordStore<Records> {
  private readonly statements;

  private constructor(private readonly database: Sqlite.Database) {
    database.exec("create table if not exists records (kind, key, value, primary key (kind, key))");
    this.statements = {
      all: database.prepare<[unknown], [string, string]>("select key, value from records where kind = ?").raw(),
      get: database.prepare<[unknown, string], string>("select value from records where kind = ? and key = ?").pluck(),
      put: database.prepare("insert or replace into records values (?, ?, ?)"),
      delete: database.prepare("delete from records where kind = ? and key = ?"),
    };
  }

  /** Undefined if another process has it open. With `isTrial`, nothing that is written outlasts `close`. */
  static open<Records>(file: string, { isTrial = false } = {}): RecordStore<Records> | undefined {
    const database = new Sqlite(file, { timeout: 300 });
    try {
      database.exec("pragma locking_mode = exclusive; pragma journal_mode = wal; pragma synchronous = normal");
      database.exec(`pragma secure_delete = on; begin exclusive; ${isTrial ? "" : "commit"}`);
      return new RecordStore(database);
    } catch (error) {
      database.close();
      if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") return undefined;
      throw error;
    }
  }

  all<Kind extends keyof Records>(kind: Kind): Map<string, Records[Kind]> {
    return new Map(this.statements.all.all(kind).map(([key, value]) => [key, JSON.parse(value)]));
  }

  get<Kind extends keyof Records>(kind: Kind, key: string): Records[Kind] | undefined {
    const value = this.statements.get.get(kind, key);
    return value === undefined ? undefined : JSON.parse(value);
  }

  /** Undefined deletes the record. */
  set<Kind extends keyof Records>(kind: Kind, key: string, value: Records[Kind] | undefined) {
    if (value === undefined) this.statements.delete.run(kind, key);
    else this.statements.put.run(kind, key, JSON.stringify(value));
  }

  together(work: () => void) {
    this.database.transaction(work)();
  }

  close() {
    this.database.close();
  }
}
