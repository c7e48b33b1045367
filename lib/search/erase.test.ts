import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { connectAside } from "@/db/connect-aside";
import { openDatabase } from "@/db/database";
import { continueScrub } from "@/db/search/entries";
import { changeItem } from "@/lib/content/writing/change-item";
import { createItem } from "@/lib/content/writing/create-item";
import { FollowerRunner } from "@/lib/followers/runner";
import { followToEnd, stepsOf } from "@/lib/followers/steps";
import { searchFollower } from "./follower";

const admin = { userId: null, name: null, role: "admin", scope: "write", via: "local" };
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

const create = async (body) =>
  (await database.write((tx) => createItem(tx, admin, "documents", { title: "Item", body }))).ref;

const add = (body) => create(body).finally(() => followToEnd(database, searchFollower));

const erase = (ref) =>
  database.write((tx) => changeItem(tx, admin, ref, { action: "erased", base: [1], title: "", body: "" }));

/** Enough words that rewriting the index takes several steps. */
const filler = Array.from({ length: 300_000 }, (_, index) => `m${(index * 7919).toString(36)}q`).join(" ");

// The index leaves out letters that a term shares with the one before it.
const traces = () =>
  readdirSync(dataDir).flatMap((name) => readFileSync(join(dataDir, name), "latin1").match(/rdvark|mology/g) ?? []);

async function expectNoTraces() {
  const errors = [];
  const aside = await connectAside({ dataDir });
  const steps = stepsOf(aside, searchFollower);
  const runner = new FollowerRunner(database, searchFollower, steps, (error) => errors.push(error));
  await vi
    .waitFor(() => expect(traces()).toEqual([]), { timeout: 15_000, interval: 200 })
    .finally(() => runner.close().then(() => aside.sql.destroy()));
  expect(errors).toEqual([]);
}

test("words leave the files of a running database, also when an earlier erasure is still being scrubbed", async () => {
  const [first, second] = [await add("zymology"), await add("aardvark")];
  await add(filler);
  expect(traces()).not.toEqual([]);
  await erase(first);
  expect(await searchFollower.upkeep.isDue(database)).toBe(true);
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
    await continueScrub(database);
  }
  await expectNoTraces();
}, 60_000);

test("an item that is erased while its terms are worked out never reaches the index", async () => {
  const doomed = await create("zymology");
  const steps = stepsOf(database, searchFollower);
  await steps.prepare();
  await erase(doomed);
  await steps.commit();
  await expectNoTraces();
}, 60_000);
