// npm run bench:sync -- [--pages 10000]
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { builtCli, launch } from "@/e2e/support/processes";
import { createClient } from "@/lib/client";
import { itemMaker } from "./prose";
import { printTable, timeInTurns, withServer, withWorkspace } from "./served";

const { values } = parseArgs({ options: { pages: { type: "string", default: "10000" } } });
const pages = Number(values.pages);
assert(Number.isInteger(pages) && pages > 0, "The count is a whole number.");

const pageAt = (index: number) => `part-${Math.floor(index / 100)}/page-${index}.md`;

/** Pages of 2 KB, a hundred to a folder. */
function writeTree(root: string) {
  const nextItem = itemMaker();
  for (let index = 0; index < pages; index++) {
    const [file, { title, body }] = [join(root, pageAt(index)), nextItem()];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `# ${title}\n\n${body}\n`);
  }
}

/** The least that any sync does: start Node, and ask after each file. */
const walkAndStat = `
  const fs = require("node:fs");
  for (const name of fs.readdirSync(process.argv[1], { recursive: true })) fs.lstatSync(process.argv[1] + "/" + name);`;

async function node(...args: string[]) {
  const { code, stdout, stderr } = await launch(process.execPath, args).exited;
  assert.equal(code, 0, stderr);
  return stdout;
}

async function until(isThere: () => boolean | Promise<boolean>) {
  const deadline = Date.now() + 30_000;
  while (!(await isThere())) {
    assert(Date.now() < deadline, "The save did not cross.");
    await setTimeout(5);
  }
}

/** Each save comes after a rest, as a person's does. The rest is timed apart. */
async function timeCrossings(url: string, root: string, sync: string[]) {
  const { documents } = createClient({ url });
  const file = join(root, pageAt(0));
  const id = (await documents.list({ path: pageAt(0) }).page()).items[0]?.id as number;
  function textOnDisk() {
    try {
      return readFileSync(file, "utf8");
    } catch {
      // It is being replaced just now.
      return "";
    }
  }
  const watcher = launch(process.execPath, [...sync, "--watch"]);
  await watcher.printed(/Watching/);
  const rest = () => setTimeout(1500);
  const [, up, , down] = await timeInTurns(10, [
    rest,
    async (round) => {
      writeFileSync(file, `Saved on disk, ${round}`);
      await until(async () => (await documents.get(id)).body === `Saved on disk, ${round}`);
    },
    rest,
    async (round) => {
      await documents.update(id, () => ({ body: `Saved in Keepboth, ${round}` }));
      await until(() => textOnDisk() === `Saved in Keepboth, ${round}`);
    },
  ]).finally(() => watcher.stop());
  assert(up && down);
  return [
    ["From the disk to Keepboth", up.p50, up.p99],
    ["From Keepboth to the disk", down.p50, down.p99],
  ];
}

await withWorkspace((location) =>
  withServer({ ...location, dataDir: join(location.dataDir, "data") }, async (url) => {
    const root = join(location.dataDir, "tree");
    const sync = [builtCli, "sync", root, "--url", url];
    console.log(`Writing and syncing ${pages} pages…`);
    writeTree(root);
    const started = performance.now();
    await node(...sync);
    const first = performance.now() - started;
    // The server indexes them meanwhile.
    await setTimeout(pages);
    const [floor, unchanged] = await timeInTurns(5, [
      () => node("-e", walkAndStat, root),
      async () => assert.match(await node(...sync), /^In step/),
    ]);
    assert(floor && unchanged);
    const runs = { "Walk and stat": floor.p50, "Sync, nothing changed": unchanged.p50, "First sync, all sent": first };
    printTable(
      ["Whole command", "ms", "Times the walk"],
      Object.entries(runs).map(([name, time]) => [name, time, time / floor.p50]),
    );
    printTable(["A save, with --watch", "Median, ms", "Slowest of 10, ms"], await timeCrossings(url, root, sync));
  }),
);
