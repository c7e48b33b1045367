// npm run bench:paths -- [--items 100000]    Listing the tree, naming and moving a folder, in a large workspace.
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import { type DatabaseLocation, openDatabase } from "@/db/database";
import { createClient } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { seed } from "./seed";
import { printTable, timeInTurns, withServer, withWorkspace } from "./served";

const { values } = parseArgs({ options: { items: { type: "string", default: "100000" } } });
const count = Number(values.items);
const folders = 5000;

async function fill(location: DatabaseLocation) {
  const database = await openDatabase(location);
  await seed(database, count, { folderFor: () => "flat", isSearchable: false });
  await seed(database, limits.folderMoveThings, { folderFor: (id) => `many/${id % folders}`, isSearchable: false });
  await database.close();
}

async function measure(url: string) {
  const client = createClient({ url });
  const { path } = await client.documents.get(Math.ceil(count / 2));
  const list = (folder?: string, around?: string) => () => client.tree.list({ folder, around }).page();
  const cases = {
    "the root": list(),
    [`a folder of ${count} items`]: list("flat"),
    "the same, around one of them": list("flat", path),
    [`a folder of ${folders} folders`]: list("many"),
    "the same, around one of those": list("many", `many/${folders / 2}/page.md`),
    "an item by its path": () => client.documents.list({ path }).page(),
    "a new item with a title that is taken": () => client.documents.create({ title: "Same", folder: "flat" }),
  };
  const times = await timeInTurns(200, Object.values(cases));
  printTable(
    ["Request", "p50 ms", "p95 ms"],
    Object.keys(cases).map((name, index) => [name, times[index]?.p50 ?? 0, times[index]?.p95 ?? 0]),
  );

  const seen = await client.folders.get("many");
  const started = performance.now();
  await client.folders.move(seen, "moved");
  const seconds = (performance.now() - started) / 1000;
  printTable(["Items moved", "Seconds", "Load average"], [[`${seen.items}`, seconds, loadavg()[0] ?? 0]]);
}

await withWorkspace(async (location) => {
  await fill(location);
  await withServer(location, measure);
});
