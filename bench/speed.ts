// Measures Keepboth beside the floor of its stack and beside etcd, in alternating rounds on loopback.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Cluster, hasPostgres, startCluster } from "@/e2e/support/postgres";
import { seeded } from "./prose";
import { percentiles, printTable } from "./served";
import { startKeepboth } from "./speed/keepboth";
import { connections, drive, type Turn } from "./speed/load";
import { hasEtcd, startEtcd, startFloor } from "./speed/rivals";
import { residentMegabytes, type Target } from "./speed/target";

const { values: options } = parseArgs({
  options: {
    items: { type: "string", default: "10000,100000" },
    rounds: { type: "string", default: "3" },
    seconds: { type: "string", default: "3" },
    /** Regular expressions, to measure less. */
    systems: { type: "string", default: "" },
    loads: { type: "string", default: "" },
  },
});
const sizes = options.items.split(",").map(Number);

const random = seeded(1);
const anyOf = (count: number) => 1 + Math.floor(random() * count);
const loads: Record<string, (target: Target) => Turn | undefined> = {
  Reads: (target) => () => target.read(anyOf(target.items)),
  "304s": ({ revalidate, items }) => revalidate && (() => revalidate(anyOf(items))),
  "Writes, one item for each connection": (target) => (connection) => target.write(connection + 1),
  "Writes, spread over all items": (target) => (connection) =>
    target.write(anyOf(Math.floor(target.items / connections)) * connections - connection),
  "Accepted writes, 32 writers on one item": (target) => () => target.write(1),
};

const folder = mkdtempSync(join(tmpdir(), "keepboth-bench-"));
const newFolder = () => mkdtempSync(join(folder, "target-"));
const targets: Target[] = [];
let cluster: Cluster | undefined;

async function startTargets() {
  const onSqlite = (withToken: boolean) => (name: string, items: number) =>
    startKeepboth(name, items, { dataDir: newFolder() }, { withToken });
  const onPostgres = (servers: number) => async (name: string, items: number) => {
    cluster ??= await startCluster();
    return startKeepboth(name, items, { dataDir: folder, databaseUrl: await cluster.createDatabase() }, { servers });
  };
  for (const items of sizes) {
    const withPostgres = items === sizes[0] && hasPostgres();
    const starters = {
      floor: (_: string, items: number) => startFloor(items, newFolder()),
      etcd: hasEtcd() && ((_: string, items: number) => startEtcd(items, newFolder())),
      Keepboth: onSqlite(false),
      "Keepboth, token": onSqlite(true),
      "Keepboth, PostgreSQL": withPostgres && onPostgres(1),
      "Keepboth, PostgreSQL, 2 servers": withPostgres && onPostgres(2),
    };
    for (const [name, start] of Object.entries(starters)) {
      if (name !== "floor" && !name.match(options.systems)) continue;
      console.error(`${start ? "Starting" : "Leaving out"} ${name} with ${items} items`);
      if (start) targets.push(await start(name, items));
    }
  }
}

async function measure(title: string, load: (typeof loads)[string]) {
  const runs = targets.flatMap((target) => {
    const turn = load(target);
    return turn ? [{ target, turn, rates: [] as number[], latencies: [] as number[], memory: 0 }] : [];
  });
  // Round 0 warms up.
  for (let round = 0; round <= Number(options.rounds); round++) {
    for (const run of runs) {
      const started = performance.now();
      const { accepted, latencies } = await drive(run.target.ports, round ? Number(options.seconds) : 1, run.turn);
      await run.target.settle?.();
      if (round === 0) continue;
      run.rates.push((accepted * 1000) / (performance.now() - started));
      run.latencies = run.latencies.concat(latencies);
      run.memory = Math.max(run.memory, residentMegabytes(run.target.processes));
    }
  }
  const rows = runs.map(({ target: { name, items }, rates, latencies, memory }) => {
    const floor = runs.find(({ target }) => target.name === "floor" && target.items === items);
    const rate = percentiles(rates).p50;
    const { p50, p99 } = percentiles(latencies);
    const ratio = rate / percentiles(floor?.rates ?? []).p50;
    return [name, `${items}`, rate.toFixed(0), ratio.toFixed(2), p50, p99, memory.toFixed(0)];
  });
  printTable([title, "items", "a second", "of the floor", "p50 ms", "p99 ms", "MB"], rows);
}

try {
  await startTargets();
  for (const [title, load] of Object.entries(loads)) if (title.match(options.loads)) await measure(title, load);
} finally {
  await Promise.all(targets.flatMap(({ processes }) => processes.map(({ stop }) => stop("SIGKILL"))));
  await cluster?.destroy();
  rmSync(folder, { recursive: true, force: true });
}
