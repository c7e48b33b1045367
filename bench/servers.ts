// npm run bench:servers    Whether a second server adds writes, when PostgreSQL is a few milliseconds away.
import { parseArgs } from "node:util";
import { openDatabase } from "@/db/database";
import { startCluster } from "@/e2e/support/postgres";
import { startRelay } from "@/e2e/support/relay";
import { seed } from "./seed";
import { percentiles, printTable, startServer, withWorkspace } from "./served";
import { drive } from "./speed/load";
import { documentCalls, firstVersions } from "./speed/target";

const { values: options } = parseArgs({
  options: {
    /** Milliseconds added to each round trip. */
    delay: { type: "string", default: "3" },
    writers: { type: "string", default: "8" },
    rounds: { type: "string", default: "3" },
    seconds: { type: "string", default: "3" },
  },
});
const few = Number(options.writers);

/** Each writer saves an item of its own. */
async function measure(ports: number[]) {
  const { write } = documentCalls(firstVersions(few * 2));
  const runs = [few, few * 2].flatMap((writers) =>
    [1, 2].map((servers) => ({ writers, servers, rates: [] as number[], latencies: [] as number[] })),
  );
  const turn = (writer: number) => write(writer + 1);
  // Round 0 warms up.
  for (let round = 0; round <= Number(options.rounds); round++) {
    for (const run of runs) {
      const started = performance.now();
      const { accepted, latencies } = await drive(
        ports.slice(0, run.servers),
        Number(options.seconds),
        turn,
        run.writers,
      );
      if (round === 0) continue;
      run.rates.push((accepted * 1000) / (performance.now() - started));
      run.latencies = run.latencies.concat(latencies);
    }
  }
  const first = percentiles(runs[0]?.rates ?? []).p50;
  printTable(
    [`Writers, ${options.delay} ms away`, "servers", "writes a second", "of the first row", "p50 ms", "p99 ms"],
    runs.map(({ writers, servers, rates, latencies }) => {
      const [rate, { p50, p99 }] = [percentiles(rates).p50, percentiles(latencies)];
      return [`${writers}`, `${servers}`, rate.toFixed(0), (rate / first).toFixed(2), p50, p99];
    }),
  );
}

await withWorkspace(async ({ dataDir }) => {
  const cluster = await startCluster();
  try {
    const databaseUrl = await cluster.createDatabase();
    const database = await openDatabase({ dataDir, databaseUrl });
    await seed(database, few * 2).finally(() => database.close());
    const relay = await startRelay(databaseUrl, Number(options.delay));
    const servers = await Promise.all([1, 2].map(() => startServer({ dataDir, databaseUrl: relay.url })));
    await measure(servers.map(({ port }) => port)).finally(async () => {
      await Promise.all(servers.map(({ stop }) => stop("SIGKILL")));
      relay.stop();
    });
  } finally {
    await cluster.destroy();
  }
});
