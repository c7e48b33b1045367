// npm run bench:search -- [--items 100000] [--pages FOLDER] [--sidebar]
// --pages also looks for phrases from the Markdown files in a folder, and --sidebar scrolls the sidebar in Chromium.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { openDatabase } from "@/db/database";
import { type Client, createClient } from "@/lib/client";
import { chineseVocabulary, vocabulary } from "./prose";
import { addPages, measurePhrases } from "./search-phrases";
import { seed } from "./seed";
import { printTable, timeInTurns, withServer, withWorkspace } from "./served";

const rounds = 60;

const { values } = parseArgs({
  options: { items: { type: "string", default: "100000" }, pages: { type: "string" }, sidebar: { type: "boolean" } },
});
const count = Number(values.items);
assert(Number.isInteger(count) && count >= 1000, "--items takes a whole number, 1000 or more.");

const word = (rank: number) => vocabulary[rank] as string;

const commonWords = (round: number, length: number) =>
  [1, 3, 7, 11]
    .slice(0, length)
    .map((step, index) => word((round * step + index * (1 + Math.floor(round / 10))) % 10))
    .join(" ");

/** Each round asks for other words. Rank 0 is the commonest word, and is in nearly every item. */
const queries: Record<string, (round: number) => string> = {
  "a rare word": (round) => word(50_000 + round),
  "a common word": (round) => word(round % 10),
  "three common words": (round) => [0, 10, 20].map((rank) => word(rank + (round % 10))).join(" "),
  "two common words in quotes": (round) => `"${commonWords(round, 2)}"`,
  "four common words": (round) => commonWords(round, 4),
  "four common words in quotes": (round) => `"${commonWords(round, 4)}"`,
  "two less common words in quotes": (round) => `"${word(30 + round)} ${word(100 - round)}"`,
  "an identifier of common words": (round) => commonWords(round, 2).replace(" ", "_"),
  "two common words and a prefix": (round) => `${commonWords(round, 2)} ${word(100 + round).slice(0, 3)}`,
  "a common and a rare word": (round) => `${word(round % 10)} ${word(50_000 + round)}`,
  "a prefix of one letter": (round) => word(round).slice(0, 1),
  "a prefix of three letters": (round) => word(100 + round).slice(0, 3),
  "a rare word and a prefix": (round) => `${word(50_000 + round)} ${word(100 + round).slice(0, 3)}`,
  "a common Chinese word": (round) => chineseVocabulary[1 + (round % 10)] as string,
  "a rare Chinese word": (round) => chineseVocabulary[5000 + round] as string,
  "two common Chinese words in quotes": (round) =>
    `“${chineseVocabulary.slice(round % 10, (round % 10) + 2).join("")}”`,
  "no match": (round) => `the xq${round}`,
};

async function cursorOfLastPage(client: Client, total: number) {
  let [cursor, left]: [string | undefined, number] = [undefined, total];
  while (left > 50) {
    const page = await client.documents.list({ cursor, limit: Math.min(200, left - 50) }).page();
    [cursor, left] = [page.next ?? undefined, left - page.items.length];
  }
  assert.equal((await client.documents.list({ cursor }).page()).next, null);
  return cursor;
}

async function measure(url: string, total: number) {
  const client = createClient({ url });
  const cursor = await cursorOfLastPage(client, total);
  let saved = await client.documents.get(total);
  const cases = [
    ...Object.entries(queries).map(([name, query]) => ({
      name: `search: ${name}`,
      target: 50,
      read: (round: number) => client.search(query(round)).page(),
    })),
    {
      name: "a save, then a search for its new word",
      target: 50,
      async read(round: number) {
        saved = await client.documents.save(saved, { body: `${saved.body} fresh${round}x` });
        const page = await client.search(`fresh${round}x`).page();
        assert.equal(page.items[0]?.id, saved.id);
        return page;
      },
    },
    { name: "list: first page", target: 10, read: () => client.documents.list().page() },
    { name: "list: last page", target: 10, read: () => client.documents.list({ cursor }).page() },
  ].map((entry) => ({ ...entry, found: 0 }));

  const [floor, ...times] = await timeInTurns(rounds, [
    () => client.documents.get(total - 1),
    ...cases.map((entry) => async (round: number) => {
      entry.found += (await entry.read(round)).items.length;
    }),
  ]);
  assert(floor);
  printTable(
    ["Request", "Results, mean", "p50, ms", "p95, ms", "p50 over one read", "Target, ms", "p95 meets it"],
    cases.map(({ name, target, found }, index) => {
      const { p50, p95 } = times[index] as typeof floor;
      return [name, found / (rounds + 1), p50, p95, p50 / floor.p50, `${target}`, p95 < target ? "yes" : "NO"];
    }),
  );
  console.log(`\nOne read of an item takes ${floor.p50.toFixed(1)} ms.`);
}

await withWorkspace(async (location) => {
  const pages = values.pages ? await withServer(location, (url) => addPages(url, values.pages as string)) : [];
  if (pages.length > 0) await withServer(location, (url) => measurePhrases(url, pages));
  const database = await openDatabase(location);
  console.log(`Writing ${count} items of 2 KB to ${database.dialect.name}…`);
  const started = performance.now();
  await seed(database, count).finally(() => database.close());
  console.log(`Written and indexed in ${Math.round((performance.now() - started) / 1000)} s.`);
  await withServer(location, async (url) => {
    if (pages.length > 0) await measurePhrases(url, pages);
    await measure(url, count + pages.length);
    if (values.sidebar) await (await import("./search-sidebar")).measureSidebar(url);
  });
});
