// npm run bench:history    What 1,000 small edits to a 100 KB document add to the database, and how fast they read back.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type RawBuilder, sql } from "kysely";
import { type DatabaseLocation, openDatabase } from "@/db/database";
import { type Client, createClient } from "@/lib/client";
import { itemMaker, seeded, vocabulary } from "./prose";
import { printTable, timeInTurns, withServer, withWorkspace } from "./served";

const edits = 1000;
const random = seeded(1);

function firstBody() {
  const makeItem = itemMaker();
  let body = "";
  while (Buffer.byteLength(body) < 100_000) body += `${makeItem().body}\n\n`;
  return body;
}

/** Replaces three words that are far apart, so that no single stretch covers the edit. */
function edited(body: string) {
  const words = body.split(" ");
  for (const third of [0, 1, 2]) {
    words[Math.floor(((third + random()) * words.length) / 3)] = vocabulary[Math.floor(random() * 5000)] as string;
  }
  return words.join(" ");
}

async function queryOnce<Row>(location: DatabaseLocation, query: RawBuilder<Row>) {
  const database = await openDatabase(location);
  return query.execute(database.sql).finally(() => database.close());
}

/** Everything counts: revisions, the change log, the search index and free pages. No server may be running. */
async function sizeOf(location: DatabaseLocation) {
  const { dataDir, databaseUrl } = location;
  if (!databaseUrl) return readdirSync(dataDir).reduce((sum, name) => sum + statSync(join(dataDir, name)).size, 0);
  const { rows } = await queryOnce(
    location,
    sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`,
  );
  return Number(rows[0]?.bytes);
}

/** Any 32 versions in a row hold every distance from a whole copy. */
async function reportReads(client: Client, id: number, shortId: number) {
  const cases = [
    ["1 to 32, of 32", shortId, 1],
    ["1 to 32, of 1,001", id, 1],
    ["485 to 516, of 1,001", id, 485],
    ["970 to 1,001, of 1,001", id, 970],
  ] as const;
  const tasks = cases.map(
    ([, id, first]) =>
      (round: number) =>
        client.documents.version(id, first + (round % 32)),
  );
  const times = await timeInTurns(160, tasks);
  printTable(
    ["Versions read", "p50, ms", "p95, ms", "p50 over the first row"],
    times.map(({ p50, p95 }, index) => [cases[index]?.[0] ?? "", p50, p95, (p50 / (times[0]?.p50 ?? 0)).toFixed(2)]),
  );
}

await withWorkspace(async (location) => {
  const serve = <Result>(work: (client: Client) => Promise<Result>) =>
    withServer(location, (url) => work(createClient({ url })));
  let item = await serve((client) => client.documents.create({ title: "Handbook", body: firstBody() }));
  const digests = [hash("sha256", item.body)];
  let fullCopies = 0;

  const before = await sizeOf(location);
  await serve(async (client) => {
    for (let edit = 0; edit < edits; edit++) {
      const body = edited(item.body);
      item = await client.documents.save(item, { body });
      // Makes the index take in every version, as it does when saves are minutes apart.
      await client.search("handbook").page();
      digests.push(hash("sha256", body));
      fullCopies += Buffer.byteLength(body);
    }
  });
  const row = async (name: string) => {
    const added = (await sizeOf(location)) - before;
    return [name, added / 1e6, fullCopies / 1e6, (added / fullCopies).toFixed(3), added < 1e7 ? "yes" : "NO"];
  };
  const rows = [await row("after the last edit")];
  if (location.databaseUrl) {
    // An ordinary vacuum frees the space of replaced rows for reuse, and only this gives it back.
    await queryOnce(location, sql`vacuum full`);
    rows.push(await row("after VACUUM FULL"));
  }
  printTable(["Measured", "Database grew by, MB", "Full copies, MB", "Share", "Under 10 MB"], rows);

  await serve(async (client) => {
    for (const [index, digest] of digests.entries()) {
      const { body } = await client.documents.version(item.id, index + 1);
      assert.equal(hash("sha256", body), digest, `Version ${index + 1} differs from what was saved.`);
    }
    console.log(`\nAll ${digests.length} versions read back byte for byte.`);
    let short = await client.documents.create({ title: "Short history", body: firstBody() });
    while (short.version < 32) short = await client.documents.save(short, { body: edited(short.body) });
    await reportReads(client, item.id, short.id);
  });
});
