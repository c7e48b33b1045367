import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { createClient } from "../../lib/client";
import { apiAt } from "./http";
import { queryAt } from "./postgres";
import { builtCli, launch } from "./processes";

export const password = "a test password";

/** One database, with any number of real server processes on it. */
export class Workspace {
  readonly folder = mkdtempSync(join(tmpdir(), "keepboth-"));
  readonly dataDir = join(this.folder, "data");
  readonly file = join(this.dataDir, "keepboth.db");
  private readonly processes: ReturnType<typeof launch>[] = [];

  constructor(readonly env: Record<string, string> = {}) {}

  launch(args: string[], env = {}, cli = builtCli) {
    const settings = { DATA_DIR: this.dataDir, PORT: "0", ...this.env, ...env };
    const started = launch(process.execPath, [cli, ...args], { env: settings, cwd: this.folder });
    this.processes.push(started);
    return started;
  }

  /** Runs `keepboth …` to its end. */
  run(args: string[], env = {}, input = "") {
    const { child, exited } = this.launch(args, env);
    child.stdin.end(input);
    return exited;
  }

  async serve(env = {}, cli = builtCli) {
    const server = this.launch(["serve"], env, cli);
    const [, port] = await server.printed(/running at http:\/\/\S+:(\d+)\n/);
    const url = `http://127.0.0.1:${port}`;
    return { ...server, url, port: Number(port), api: apiAt(url), client: createClient({ url }) };
  }

  /** Adds `NAME@example.com`, and turns on team mode if it is the first. */
  async addUser(name: string, role: "admin" | "editor" | "viewer") {
    const email = `${name.toLowerCase().replaceAll(" ", ".")}@example.com`;
    await this.succeed(["user", "add", email, "--role", role, "--name", name], { KEEPBOTH_PASSWORD: password });
    return { name, email, password };
  }

  async createToken(email: string, ...flags: string[]) {
    return (await this.succeed(["token", "create", email, ...flags])).trim();
  }

  /** SQL that both databases take, straight at the store. */
  async query(sql: string) {
    if (this.env.DATABASE_URL) return queryAt(this.env.DATABASE_URL, sql);
    const database = new Sqlite(this.file);
    try {
      const statement = database.prepare(sql);
      if (statement.reader) return statement.all();
      statement.run();
      return [];
    } finally {
      database.close();
    }
  }

  async destroy() {
    await Promise.all(this.processes.map((started) => started.stop("SIGKILL")));
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async succeed(args: string[], env = {}) {
    const { code, stdout, stderr } = await this.run(args, env);
    if (code !== 0) throw new Error(`keepboth ${args.join(" ")} failed: ${stderr}`);
    return stdout;
  }
}

export type Server = Awaited<ReturnType<Workspace["serve"]>>;
