// npm run bench:transfer -- [--pages 10000] [--pictures 1000]
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { createClient } from "@/lib/client";
import { sourcesOnDisk } from "@/lib/transfer/disk";
import { importFiles } from "@/lib/transfer/import";
import { itemMaker } from "./prose";
import { printTable, withServer, withWorkspace } from "./served";

const { values } = parseArgs({
  options: { pages: { type: "string", default: "10000" }, pictures: { type: "string", default: "1000" } },
});
const [pages, pictures] = [Number(values.pages), Number(values.pictures)];
assert(
  [pages, pictures].every((count) => Number.isInteger(count) && count > 0),
  "The counts are whole numbers.",
);

/** Pages of 2 KB, a hundred to a folder, each with two links and a picture. A picture is 50 KB of noise. */
function writeTree(root: string) {
  const write = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  const pageAt = (index: number) => `part-${Math.floor(index / 100)}/page-${index}.md`;
  const nextItem = itemMaker();
  for (let index = 0; index < pages; index++) {
    const { title, body } = nextItem();
    const links = `[Next](../${pageAt((index + 1) % pages)}), [[page-${(index * 7) % pages}]]`;
    const picture = `![](../pictures/${index % pictures}.png)`;
    write(pageAt(index), `---\ncreated: 2020-01-31\n---\n# ${title}\n\n${body}\n\n${links}\n\n${picture}\n`);
  }
  for (let index = 0; index < pictures; index++) write(`pictures/${index}.png`, randomBytes(50_000));
}

async function residentMegabytes(url: string) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(/^\w*process_resident_memory_bytes (\S+)/m.exec(metrics)?.[1]) / 1e6;
}

/** The seconds that it takes, and the server's memory before it and at its peak. */
async function measure(url: string, work: () => Promise<unknown>) {
  const before = await residentMegabytes(url);
  const started = performance.now();
  const seconds = work().then(() => (performance.now() - started) / 1000);
  let peak = before;
  do peak = Math.max(peak, await residentMegabytes(url));
  while (!(await Promise.race([seconds, setTimeout(250)])));
  return [await seconds, before, peak];
}

/** With the check of every link, as the command does it. */
const measureImport = (url: string, path: string, expected: string) =>
  measure(url, async () => {
    const { files, unchecked } = await importFiles(createClient({ url }), await sourcesOnDisk([path]));
    assert.equal(unchecked, undefined);
    assert.equal(files.filter(({ kind, missing }) => kind === expected && !missing).length, pages + pictures);
  });

const measureExport = (url: string, file: string) =>
  measure(url, async () =>
    pipeline((await createClient({ url }).export()) as AsyncIterable<Uint8Array>, createWriteStream(file)),
  );

await withWorkspace(async (location) => {
  const [tree, zip, first, second] = ["tree", "all.zip", "first", "second"].map((name) =>
    join(location.dataDir, name),
  ) as [string, string, string, string];
  console.log(`Writing, importing and exporting ${pages} pages and ${pictures} pictures…`);
  writeTree(tree);
  const served = { ...location, dataDir: first };
  const rows = [
    ["Import the folder", ...(await withServer(served, (url) => measureImport(url, tree, "created")))],
    ["Import it again", ...(await withServer(served, (url) => measureImport(url, tree, "unchanged")))],
    ["Export", ...(await withServer(served, (url) => measureExport(url, zip)))],
    ["Import the export", ...(await withServer({ dataDir: second }, (url) => measureImport(url, zip, "created")))],
  ];
  printTable(["Step", "Seconds", "Server's memory before, MB", "At its peak, MB"], rows);
});
