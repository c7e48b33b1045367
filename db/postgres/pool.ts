import pg from "pg";
import { lockWaitMilliseconds } from "../dialect";
import { connectionsFor, lacksTls, mayTakeOtherWay } from "./tls";

/** Set after connecting, since PgBouncer refuses most of them as start-up parameters. */
const sessionSettings = {
  lock_timeout: lockWaitMilliseconds,
  transaction_timeout: 0,
  // What the driver and the queries assume, whatever the server, the database or the role says.
  client_encoding: "UTF8",
  DateStyle: "ISO, MDY",
  TimeZone: "UTC",
  bytea_output: "hex",
  extra_float_digits: 1,
  standard_conforming_strings: "on",
  default_transaction_isolation: "read committed",
  gin_fuzzy_search_limit: 0,
  exit_on_error: "off",
};

/** The join leaves out what an older server lacks. Any `synchronous_commit` but `off` flushes, and is the operator's. */
const applySettings = `
  select set_config(name, value, false) from json_each_text($1) join pg_settings on name = key
  union all
  select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

const listWorkspaces = `
  select schemaname::text as schema, array_position(current_schemas(false), schemaname) as place,
    bool_and(tableowner = current_user) as is_own
  from pg_tables where tablename in ('migrations', 'workspace', 'revisions')
  group by schemaname having count(*) = 3 order by place, schema`;

/** A changed `search_path` must not hide the workspace, or a new and open one would be made beside it. */
async function findSchema(client: pg.ClientBase): Promise<string> {
  const { rows: found } = await client.query(listWorkspaces);
  if (found[0]?.place) return found[0].schema;
  const { rows } = await client.query("select current_schema(), source from pg_settings where name = 'search_path'");
  const [{ current_schema: first, source }] = rows;
  // A path in the URL, or from a pooler, is a choice: one role may keep several workspaces.
  const isChosen = source === "client" || source === "session";
  const own = isChosen ? [] : found.filter(({ is_own }) => is_own).map(({ schema }) => schema);
  if (own.length > 1) {
    throw new Error(`it has workspaces in ${own.join(" and ")}, so add options=-csearch_path=SCHEMA to the URL`);
  }
  if (isChosen && !first) throw new Error("no schema of its search_path exists, so create one");
  return own[0] ?? (first && first !== "pg_catalog" ? first : "public");
}

const ignore = () => {};

/** Connections that all have the same settings and schema. */
export class Pool {
  /** One for each way to connect. The way that last worked comes first. */
  private pools: pg.Pool[];
  private schema: string | undefined;

  /** A limit of 0 is none. */
  constructor(
    url: string,
    private readonly longestQueryMilliseconds: number,
  ) {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.pools = connectionsFor(url).map((connection) =>
      new pg.Pool({
        ...connection,
        application_name: "keepboth",
        types,
        keepAlive: true,
        connectionTimeoutMillis: lockWaitMilliseconds,
        query_timeout: longestQueryMilliseconds,
        onConnect: (client) => this.setUp(client),
        // A lost connection fails its own query and leaves the pool. Unheard, the event would end the process.
      }).on("error", ignore),
    );
  }

  async connect(): Promise<pg.PoolClient> {
    const [first, second] = this.pools as [pg.Pool, pg.Pool?];
    try {
      return await first.connect();
    } catch (error) {
      if (!second || !mayTakeOtherWay(error as Error)) throw error;
      const client = await second.connect().catch((other) => Promise.reject(lacksTls(other) ? error : other));
      this.pools = [second, first];
      return client;
    }
  }

  async query(query: pg.QueryConfig) {
    const client = await this.connect();
    try {
      const result = await client.query(query);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async end() {
    await Promise.all(this.pools.map((pool) => pool.end()));
  }

  private async setUp(client: pg.ClientBase) {
    client.on("error", ignore);
    const settings = { ...sessionSettings, statement_timeout: this.longestQueryMilliseconds };
    await client.query(applySettings, [JSON.stringify(settings)]);
    this.schema ??= await findSchema(client);
    await client.query(`set search_path = ${pg.escapeIdentifier(this.schema)}`);
  }
}
