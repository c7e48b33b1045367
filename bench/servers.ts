// npm run bench:servers    Whether a second server adds writes, when PostgreSQL is a few milliseconds away.
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import pg from "pg";
import { openDatabase } from "@/db/database";
import { writeLock } from "@/db/postgres/driver";
import { type Cluster, startCluster } from "@/e2e/support/postgres";
import { startRelay } from "@/e2e/support/relay";
import { seed } from "./seed";
import { percentiles, printTable, startServer, withWorkspace } from "./served";
import { drive } from "./speed/load";
import { documentCalls, firstVersions } from "./speed/target";

const { values: options } = parseArgs({
  options: {
    /** Milliseconds added to each round trip. */
    delay: { type: "string", default: "3" },
    /** How many write at once, shared evenly among the servers. */
    writers: { type: "string", default: "16,32,512" },
    rounds: { type: "string", default: "3" },
    seconds: { type: "string", default: "3" },
  },
});
const crowds = options.writers.split(",").map(Number);
const items = Math.max(...crowds);
const stops: (() => unknown)[] = [];

/** Each number of servers has a database of its own, so that no idle server does another's indexing. */
async function deploy(cluster: Cluster, dataDir: string, count: number) {
  const databaseUrl = await cluster.createDatabase();
  const database = await openDatabase({ dataDir, databaseUrl });
  await seed(database, items).finally(() => database.close());
  const relay = await startRelay(databaseUrl, Number(options.delay));
  const observer = new pg.Client(databaseUrl);
  stops.push(relay.stop, () => observer.end());
  await observer.connect();
  const ports: number[] = [];
  while (ports.length < count) {
    const { port, stop } = await startServer({ dataDir, databaseUrl: relay.url });
    stops.push(() => stop("SIGKILL"));
    ports.push(port);
  }
  return { ports, observer, ...documentCalls(firstVersions(items)) };
}

type Deployment = Awaited<ReturnType<typeof deploy>>;

/** The share of the time until `end` for which someone holds the write lock. */
async function lockShare(observer: pg.Client, end: number) {
  let [samples, held] = [0, 0];
  for (; performance.now() < end; samples++) {
    held += (await observer.query(`select from pg_locks where objid = ${writeLock} and granted`)).rows.length;
    await sleep(20);
  }
  return held / samples;
}

const idleMilliseconds = () => cpus().reduce((sum, { times }) => sum + times.idle, 0) / cpus().length;

/** Each writer saves an item of its own, and waits for the answer. */
async function measure({ ports, observer, write }: Deployment, writers: number, seconds: number) {
  const [started, idleBefore] = [performance.now(), idleMilliseconds()];
  const [{ accepted, latencies }, lock] = await Promise.all([
    drive(ports, seconds, (writer) => write(writer + 1), writers),
    lockShare(observer, started + seconds * 1000),
  ]);
  const took = performance.now() - started;
  const busy = 1 - (idleMilliseconds() - idleBefore) / took;
  // A search waits for the indexing, which must not run on into the next measurement.
  for (const port of ports) await (await fetch(`http://127.0.0.1:${port}/search?q=settled`)).arrayBuffer();
  return { rate: (accepted * 1000) / took, lock, busy, ...percentiles(latencies) };
}

type Result = Awaited<ReturnType<typeof measure>>;

const median = (results: Result[], name: keyof Result) => percentiles(results.map((result) => result[name])).p50;

async function compare(deployments: Deployment[]) {
  for (const deployment of deployments) await measure(deployment, items, 2 * deployment.ports.length);
  const rows = [];
  for (const writers of crowds) {
    const runs = deployments.map((deployment) => ({ deployment, results: [] as Result[] }));
    for (let round = 0; round < Number(options.rounds); round++) {
      for (const run of runs) run.results.push(await measure(run.deployment, writers, Number(options.seconds)));
    }
    for (const { deployment, results } of runs) {
      const rates = results.map(({ rate }) => Math.round(rate));
      rows.push([
        `${writers}`,
        `${deployment.ports.length}`,
        `${percentiles(rates).p50} (${Math.min(...rates)} to ${Math.max(...rates)})`,
        (median(results, "rate") / median(runs[0]?.results ?? [], "rate")).toFixed(2),
        ...(["p50", "p99"] as const).map((name) => median(results, name)),
        ...(["lock", "busy"] as const).map((name) => `${Math.round(median(results, name) * 100)}%`),
      ]);
    }
  }
  const rate = ["writes a second", "of one server"];
  const limits = ["write lock held", `${cpus().length} cores busy`];
  printTable([`Writers, ${options.delay} ms away`, "servers", ...rate, "p50 ms", "p99 ms", ...limits], rows);
}

await withWorkspace(async ({ dataDir }) => {
  const cluster = await startCluster();
  stops.push(cluster.destroy);
  try {
    await compare([await deploy(cluster, dataDir, 1), await deploy(cluster, dataDir, 2)]);
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
});
