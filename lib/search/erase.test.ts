import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openDatabase } from "@/db/database";
import { readProgress, scrub } from "@/db/search/entries";
import { changeItem } from "@/lib/content/change-item";
import { createItem } from "@/lib/content/create-item";
import { indexNextBatch } from "./index-items";
import { Indexer } from "./indexer";

const admin = { userId: null, name: null, role: "admin", readOnly: false, via: "local" };
let dataDir = "";
let database = null;

beforeEach(async () => {
  dataDir = mkdtempSync(join(tmpdir(), "keepboth-erase-"));
  database = await openDatabase({ dataDir });
  // FTS5 tidies up by itself when a large share of its rows is deleted.
  for (let count = 0; count < 20; count++) await add("bystander");
});

afterEach(async () => {
  await database.close();
  rmSync(dataDir, { recursive: true });
});

const add = (body) =>
  database.write(async (tx) => {
    const { ref } = await createItem(tx, admin, "documents", { title: "Item", body });
    await indexNextBatch(tx);
    return ref;
  });

const erase = (ref) =>
  database.write((tx) => changeItem(tx, admin, ref, { action: "erased", base: [1], title: "", body: "" }));

/** Enough words that rewriting the index takes several steps. */
const filler = Array.from({ length: 300_000 }, (_, index) => `m${(index * 7919).toString(36)}q`).join(" ");

// The index leaves out letters that a term shares with the one before it.
const traces = () =>
  readdirSync(dataDir).flatMap((name) => readFileSync(join(dataDir, name), "latin1").match(/rdvark|mology/g) ?? []);

async function expectNoTraces() {
  const errors = [];
  const indexer = new Indexer(database, (error) => errors.push(error));
  await vi
    .waitFor(() => expect(traces()).toEqual([]), { timeout: 15_000, interval: 200 })
    .finally(() => indexer.close());
  expect(errors).toEqual([]);
}

test("words leave the files of a running database, also when an earlier erasure is still being scrubbed", async () => {
  const [first, second] = [await add("zymology"), await add("aardvark")];
  await add(filler);
  expect(traces()).not.toEqual([]);
  await erase(first);
  expect((await readProgress(database)).scrubbing).toBe(1);
  await erase(second);
  await expectNoTraces();
}, 60_000);

test("saves during the scrub do not cut it short", async () => {
  const doomed = await add("zymology");
  await add(filler);
  await database.write((tx) => sql`insert into search_terms (search_terms) values ('optimize')`.execute(tx.sql));
  await erase(doomed);
  for (const word of ["one", "two", "three"]) {
    await add(word);
    await database.write((tx) => scrub(tx, "next"));
  }
  await expectNoTraces();
}, 60_000);
