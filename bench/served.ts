import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DatabaseLocation } from "@/db/database";
import { builtCli, launch } from "@/e2e/support/processes";

/** Runs `work` on a new SQLite workspace, or on the PostgreSQL database in BENCH_DATABASE_URL. */
export async function withWorkspace(work: (location: DatabaseLocation) => Promise<void>) {
  if (!existsSync(builtCli)) throw new Error("Run `npm run build` first.");
  const dataDir = mkdtempSync(join(tmpdir(), "keepboth-bench-"));
  // Never DATABASE_URL, which may name a real workspace.
  await work({ dataDir, databaseUrl: process.env.BENCH_DATABASE_URL }).finally(() =>
    rmSync(dataDir, { recursive: true }),
  );
}

export type Process = ReturnType<typeof launch>;

export const portOf = async ({ printed }: Process) => Number((await printed(/running at http:\S+:(\d+)\n/))[1]);

/** The production server, with default settings, on a free loopback port. Its log is dropped. */
export async function startServer({ dataDir, databaseUrl }: DatabaseLocation) {
  const env = { DATA_DIR: dataDir, DATABASE_URL: databaseUrl, PORT: "0" };
  const server = launch(process.execPath, [builtCli, "serve"], { env });
  server.child.stderr.on("data", (text) => process.stderr.write(text));
  const port = await portOf(server);
  server.child.stdout.removeAllListeners("data").resume();
  return { ...server, port };
}

export async function withServer<Result>(location: DatabaseLocation, work: (url: string) => Promise<Result>) {
  const { port, stop } = await startServer(location);
  return work(`http://127.0.0.1:${port}`).finally(() => stop());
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
