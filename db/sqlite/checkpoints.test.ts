import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { readInSteps } from "../in-steps";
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
});

test("a long log starts over, although long reads follow each other without a gap", async () => {
  const { database, dataDir } = await temporaryDatabase();
  await sql`create table filler as
    with recursive ids (id) as (select 1 union all select id + 1 from ids limit 200000)
    select id, null as bytes from ids`.execute(database.sql);
  const add = (bytes) => database.write((tx) => sql`insert into filler values (0, zeroblob(${bytes}))`.execute(tx.sql));
  await add(34_000_000);
  let isCopied = false;
  async function keepReading() {
    while (!isCopied) await readInSteps(database, sql`select id from filler`);
  }
  const reading = Promise.all([keepReading(), keepReading()]);

  const copy = vi.fn(async () => {
    checkpoint(sqliteFile(dataDir));
    if (copy.mock.calls.length > 1) isCopied = true;
    else for (let count = 0; count < 5; count++) await add(1);
  });
  onTestFinished(startCheckpoints(database, copy, vi.fn()).close);
  await reading;
  await add(1);
  expect((await sql`pragma wal_checkpoint(noop)`.execute(database.sql)).rows[0].log).toBeLessThan(20);
});
