import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { DatabaseLocation } from "@/db/database";

const cli = join(import.meta.dirname, "../dist/cli.js");

/** Runs `work` on a new SQLite workspace, or on the PostgreSQL database in BENCH_DATABASE_URL. */
export async function withWorkspace(work: (location: DatabaseLocation) => Promise<void>) {
  if (!existsSync(cli)) throw new Error("Run `npm run build` first.");
  const dataDir = mkdtempSync(join(tmpdir(), "keepboth-bench-"));
  // Never DATABASE_URL, which may name a real workspace.
  await work({ dataDir, databaseUrl: process.env.BENCH_DATABASE_URL }).finally(() =>
    rmSync(dataDir, { recursive: true }),
  );
}

/** Runs `work` against the production server, with default settings, on a free loopback port. */
export async function withServer<Result>(location: DatabaseLocation, work: (url: string) => Promise<Result>) {
  const env = {
    DATA_DIR: location.dataDir,
    DATABASE_URL: location.databaseUrl,
    PORT: "0",
    NODE_ENV: "production",
  } as const;
  const server = spawn(process.execPath, [cli, "serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(server, "close");
  try {
    for await (const line of createInterface(server.stdout)) {
      const port = /running at http:\/\/\S+:(\d+)/.exec(line)?.[1];
      if (!port) continue;
      server.stdout.resume();
      return await work(`http://127.0.0.1:${port}`);
    }
    throw new Error("The server did not start.");
  } finally {
    server.kill();
    await closed;
  }
}

/** Times each task in turn, round after round, so that a busy moment touches all alike. The first round warms up. */
export async function timeInTurns(rounds: number, tasks: ((round: number) => Promise<unknown>)[]) {
  const durations = tasks.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, task] of tasks.entries()) {
      const started = performance.now();
      await task(round);
      if (round > 0) durations[index]?.push(performance.now() - started);
    }
  }
  return durations.map(percentiles);
}

export function percentiles(durations: number[]) {
  const sorted = durations.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(sorted.length * share)] ?? Number.NaN;
  return { p50: at(0.5), p95: at(0.95), p99: at(0.99) };
}

export function printTable(head: string[], rows: (string | number)[][]) {
  const cell = (value: string | number) => (typeof value === "number" ? value.toFixed(1) : value);
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n${lines.join("\n")}`);
}
