import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sqliteFile } from "@/db/sqlite/data-folder";
import { temporaryDatabase } from "@/db/testing/temporary";
import { FollowerThread } from "./thread";

const sqlite = createRequire(import.meta.url).resolve("better-sqlite3");

/** Answers `prepare`, and runs `crash` in the middle of a commit. */
const workerThat = (crash: string, file: string) => `
  const { parentPort } = require("node:worker_threads");
  const connection = new (require(${JSON.stringify(sqlite)}))(${JSON.stringify(file)});
  parentPort.on("message", (request) => {
    if (request === "close") return parentPort.close();
    if (request === "prepare") return parentPort.postMessage({ result: true });
    connection.exec("begin immediate; insert into followers values ('crashed', 1)");
    ${crash};
  });`;

test.each([
  ["throws", "throw new Error('broken')", "broken"],
  ["exits", "process.exit(3)", "ended with code 3"],
])("a thread that %s in a commit frees the lock, keeps nothing and starts again", async (_, crash, message) => {
  const { database, dataDir } = await temporaryDatabase();
  const file = join(dataDir, "worker.cjs");
  writeFileSync(file, workerThat(crash, sqliteFile(dataDir)));
  const thread = new FollowerThread(file, { name: "crashed", location: { dataDir } });
  onTestFinished(() => thread.close());

  await expect(thread.commit()).rejects.toThrow(message);
  const names = await database.write((tx) => tx.sql.selectFrom("followers").select("name").execute());
  expect(names).not.toContainEqual({ name: "crashed" });
  expect(await thread.prepare()).toBe(true);
});
