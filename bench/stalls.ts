// npm run bench:stalls -- [--only REGEX]    How long others wait beside each of the heaviest allowed requests. Needs Linux.
import { fork } from "node:child_process";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { openDatabase } from "@/db/database";
import { limits } from "@/lib/contract/limits";
import { printTable, startServer, withWorkspace } from "./served";
import { itemCases } from "./stalls/item-cases";
import { liveCases } from "./stalls/live-cases";
import type { ProbeSetup, Waits } from "./stalls/probe";
import { reviewCases } from "./stalls/review-cases";
import { type Case, fill, signIn, type Workspace } from "./stalls/workspace";
import { bodyCases, firstCases, workspaceCases } from "./stalls/workspace-cases";

const { values: options } = parseArgs({ options: { only: { type: "string", default: "" } } });
const cases = Object.entries({
  ...firstCases,
  ...itemCases,
  ...liveCases,
  ...reviewCases,
  ...bodyCases,
  ...workspaceCases,
}).filter(([name]) => name.match(options.only));

async function startProbe({ url, token, create }: Workspace, pid: number) {
  const setup: ProbeSetup = { url, token, pid, read: await create("Small"), saved: await create("Small") };
  const child = fork(new URL("./stalls/probe.ts", import.meta.url), [JSON.stringify(setup)]);
  await once(child, "message");
  return {
    /** The longest waits since the last call. */
    async take() {
      child.send("take");
      return (await once(child, "message"))[0] as Waits;
    },
    stop: () => child.kill(),
  };
}

async function measure(workspace: Workspace, take: () => Promise<Waits>, prepare: Case) {
  const run = await prepare(workspace);
  await workspace.indexed();
  await take();
  const started = performance.now();
  await run();
  const answered = performance.now() - started;
  await workspace.indexed();
  const indexed = performance.now() - started;
  const { health, read, save, computing } = await take();
  return [answered, indexed, health, read, computing, save].map((milliseconds) => milliseconds.toFixed(0));
}

await withWorkspace(async (location) => {
  const database = await openDatabase(location);
  const people = await fill(database, cases.some(([name]) => name in workspaceCases) ? limits.folderMoveThings : 0);
  const server = await startServer(location);
  const rows: string[][] = [];
  try {
    const workspace = await signIn(`http://127.0.0.1:${server.port}`, database, people);
    const probe = await startProbe(workspace, server.child.pid as number);
    try {
      for (const [name, prepare] of cases) {
        rows.push([name, ...(await measure(workspace, probe.take, prepare))]);
        console.error(rows.at(-1)?.join("  "));
      }
    } finally {
      probe.stop();
    }
  } finally {
    await server.stop();
    await database.close();
  }
  const waits = ["longest /health", "longest read", "main thread's CPU in one of those", "longest save"];
  printTable(["Request, times in ms", "answered", "indexed", ...waits], rows);
});
