// npm run bench:transfer -- [--items 100000]
import assert from "node:assert/strict";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openDatabase } from "@/db/database";
import { createClient } from "@/lib/client";
import { sourcesOnDisk } from "@/lib/transfer/disk";
import { importFiles } from "@/lib/transfer/import";
import { seed } from "./seed";
import { printTable, withServer, withWorkspace } from "./served";

const { values } = parseArgs({ options: { items: { type: "string", default: "100000" } } });
const most = Number(values.items);
assert(Number.isInteger(most / 10) && most > 0, "--items takes a multiple of 10.");

async function residentMegabytes(url: string) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(/^\w*process_resident_memory_bytes (\S+)/m.exec(metrics)?.[1]) / 1e6;
}

async function secondsOf(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function measureExport(url: string, file: string) {
  const before = await residentMegabytes(url);
  const zip = (await createClient({ url }).export()) as AsyncIterable<Uint8Array>;
  const seconds = secondsOf(() => pipeline(zip, createWriteStream(file)));
  let peak = before;
  do peak = Math.max(peak, await residentMegabytes(url));
  while (!(await Promise.race([seconds, setTimeout(100)])));
  return [await seconds, peak, peak / before];
}

async function importAll(url: string, file: string, count: number) {
  const { files } = await importFiles(createClient({ url }), await sourcesOnDisk([file]));
  assert.equal(files.filter(({ kind }) => kind === "created").length, count);
}

const rows: (string | number)[][] = [];
for (const count of [most / 10, most]) {
  await withWorkspace(async ({ dataDir }) => {
    console.log(`Writing, exporting and importing ${count} items of 2 KB…`);
    const database = await openDatabase({ dataDir });
    await seed(database, count).finally(() => database.close());
    const file = join(dataDir, "all.zip");
    const exported = await withServer({ dataDir }, (url) => measureExport(url, file));
    const empty = { dataDir: join(dataDir, "empty") };
    const imported = await withServer(empty, (url) => secondsOf(() => importAll(url, file, count)));
    rows.push([count.toLocaleString("en"), ...exported, imported]);
  });
}
printTable(["Items", "Export, s", "Server's peak memory, MB", "Peak over idle", "Import, s"], rows);
