import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectAside } from "@/db/connect-aside";
import { readPosition } from "@/db/queries/followers";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { createItem } from "@/lib/content/writing/create-item";
import { FollowerRunner } from "./runner";
import { followToEnd, stepsOf } from "./steps";
import { FollowerThread } from "./thread";

/** A follower that notes each change in a table, two at a time. */
async function setUp(items) {
  const { database, dataDir } = await temporaryDatabase();
  await sql`create table noted (what text)`.execute(database.sql);
  const add = () => database.write((tx) => createItem(tx, localCaller, "documents", { title: "Item" }));
  for (let count = 0; count < items; count++) await add();
  const afterWrite = vi.fn();
  const follower = {
    name: "notes",
    prepare: async (_, changes) => ({
      upTo: changes[1]?.seq,
      async write(tx) {
        for (const { action, id } of changes.slice(0, 2)) {
          await sql`insert into noted values (${`${action} ${id}`})`.execute(tx.sql);
        }
        await afterWrite();
      },
    }),
  };
  const noted = async () => (await sql`select what from noted`.execute(database.sql)).rows.map(({ what }) => what);
  const errors = [];
  const aside = await connectAside({ dataDir });
  onTestFinished(() => aside.sql.destroy());
  function start() {
    const runner = new FollowerRunner(database, follower, stepsOf(aside, follower), (error) => errors.push(error));
    onTestFinished(() => runner.close());
    return runner;
  }
  return { database, dataDir, follower, noted, afterWrite, errors, start };
}

test("each change takes effect once and in order, though two servers prepared it", async () => {
  const { database, follower, noted } = await setUp(3);
  const late = stepsOf(database, follower);
  await late.prepare();
  await followToEnd(database, follower);
  await late.commit();
  expect(await noted()).toEqual(["created 1", "created 2", "created 3"]);
  expect(await readPosition(database, "notes")).toEqual({ cursor: 3, head: 3 });
  expect(await readPosition(database, "search")).toEqual({ cursor: 0, head: 3 });
});

test("a failed batch keeps nothing, is reported, and comes again by itself", async () => {
  const { noted, afterWrite, errors, start } = await setUp(1);
  afterWrite.mockRejectedValueOnce(new Error("Broken"));
  start();
  await vi.waitFor(async () => expect(await noted()).toEqual(["created 1"]), 10_000);
  expect(errors).toMatchObject([{ message: "Broken" }]);
}, 15_000);

test("closing lets the current batch finish, and the next start goes on from there", async () => {
  const { noted, afterWrite, errors, start } = await setUp(3);
  const first = start();
  afterWrite.mockImplementationOnce(() => void first.close());
  await expect(first.catchUp()).rejects.toThrow("shutting down");
  expect(await noted()).toHaveLength(2);
  await start().catchUp();
  expect(await noted()).toEqual(["created 1", "created 2", "created 3"]);
  expect(errors).toEqual([]);
});

test.each(["throw new Error('Crashed')", "process.exit(3)"])("a thread starts anew after %s", async (crash) => {
  const { dataDir } = await temporaryDatabase();
  const file = join(dataDir, "worker.mjs");
  writeFileSync(
    file,
    `import { parentPort as port } from "node:worker_threads";
    port.on("message", (step) => {
      if (step === "commit") ${crash};
      else if (step === "close") port.close();
      else if (step === "upkeep") port.postMessage({ failure: { message: "Full", unavailable: "full" } });
      else port.postMessage({ result: true });
    });`,
  );
  const thread = new FollowerThread(file, { name: "notes", location: { dataDir } });
  await expect(thread.commit()).rejects.toThrow(/Crashed|code 3/);
  expect(await thread.prepare()).toBe(true);
  await expect(thread.upkeep()).rejects.toMatchObject({ name: "DatabaseUnavailable", reason: "full" });
  await thread.close();
});
