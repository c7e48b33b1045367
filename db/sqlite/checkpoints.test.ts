import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryDatabase } from "../testing/temporary";
import checkpoint from "./checkpoint-task";
import { startCheckpoints } from "./checkpoints";
import { sqliteFile } from "./data-folder";

test("a long log starts over, although a write came while it was copied", async () => {
  const { database, dataDir } = await temporaryDatabase();
  await sql`create table filler (bytes blob)`.execute(database.sql);
  const add = (bytes) => database.write((tx) => sql`insert into filler values (zeroblob(${bytes}))`.execute(tx.sql));
  const log = async () => (await sql`pragma wal_checkpoint(noop)`.execute(database.sql)).rows[0];
  await add(34_000_000);
  expect((await log()).checkpointed).toBe(0);

  const copy = vi.fn(async () => {
    checkpoint(sqliteFile(dataDir));
    if (copy.mock.calls.length === 1) await add(1);
  });
  const onError = vi.fn();
  onTestFinished(startCheckpoints(database, copy, onError).close);
  await vi.waitFor(() => expect(copy).toHaveBeenCalledTimes(2), { timeout: 30_000 });
  await add(1);
  expect((await log()).log).toBeLessThan(10);
  expect(onError).not.toHaveBeenCalled();
}, 30_000);
