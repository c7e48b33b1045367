import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { freePort, launch } from "./processes";

function findBinaries() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...versions.map((version) => join(debian, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ];
  return folders.find((folder) => ["initdb", "postgres"].every((name) => existsSync(join(folder, name))));
}

export const hasPostgres = () => findBinaries() !== undefined;

/** PostgreSQL refuses to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function queryAt(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A throwaway cluster on loopback, from the installed binaries, with its durability settings as they come. */
export async function startCluster() {
  const binaries = findBinaries();
  if (!binaries) throw new Error("These tests need PostgreSQL 15 or later: install it, and put initdb on PATH.");
  const folder = mkdtempSync(join(tmpdir(), "keepboth-postgres-"));
  const user = { ...unprivileged(), cwd: folder };
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const initdb = ["-D", folder, "-U", "keepboth", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  execFileSync(join(binaries, "initdb"), initdb, user);
  const port = await freePort();
  const urlOf = (database: string) => `postgres://keepboth@127.0.0.1:${port}/${database}`;
  let server: ReturnType<typeof launch>;

  const cluster = {
    binaries,
    folder,
    port,
    async start() {
      server = launch(join(binaries, "postgres"), ["-D", folder, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""], user);
      await server.printed(/ready to accept connections/);
    },
    /** A fast stop ends sessions and checkpoints; an immediate one is a crash, with recovery at the next start. */
    stop: (how: "fast" | "immediate" = "fast") => server.stop(how === "fast" ? "SIGINT" : "SIGQUIT"),
    async createDatabase(): Promise<string> {
      const name = `workspace_${randomBytes(6).toString("hex")}`;
      await queryAt(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    async destroy() {
      await cluster.stop("immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await cluster.start();
  return cluster;
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
