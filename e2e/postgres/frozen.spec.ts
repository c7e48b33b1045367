import { sql } from "kysely";
import { briefPause } from "../../db/postgres/pauses";
import { localCaller } from "../../lib/access/caller";
import { createItem } from "../../lib/content/writing/create-item";
import { test } from "../support/database";
import { expect } from "../support/fixtures";
import { holdWriteLock } from "../support/write-lock";

/** Stops a server just before it gets the lock for `write`. */
async function freezeIn(workspace, { child }, write) {
  const lock = await holdWriteLock(workspace);
  const answer = write();
  await lock.untilWaiting(1);
  child.kill("SIGSTOP");
  await lock.release();
  return () => child.kill("SIGCONT") && answer;
}

const block = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

test("a server that freezes in a save holds nothing: the save commits without it", async ({ workspace }) => {
  const [frozen, { api }] = [await workspace.serve(), await workspace.serve()];
  const { path } = await api.create();
  const thaw = await freezeIn(workspace, frozen, () => frozen.api.save(path, 1, { body: "Frozen" }));
  await expect.poll(async () => (await api.get(path)).body.body).toBe("Frozen");
  expect((await api.save(path, 2, { body: "After" })).status).toBe(200);
  expect((await thaw()).body).toMatchObject({ version: 2, body: "Frozen" });
});

test("a server that freezes under the lock gets no write refused, and then makes its own once", async ({
  workspace,
}) => {
  const [frozen, { api }] = [await workspace.serve(), await workspace.serve()];
  const thaw = await freezeIn(workspace, frozen, () => frozen.api.create("documents", { title: "Frozen" }));
  await api.create("documents", { title: "Other" });
  await thaw();
  expect(await workspace.query("select title from items order by id")).toEqual([
    { title: "Other" },
    { title: "Frozen" },
  ]);
});

test("a slow server's writes are made once, wherever it pauses", async ({ db, workspace }) => {
  const pauses = {
    "before its commit": async () => block(briefPause + 300),
    "while it awaits something else": () => new Promise((resolve) => setTimeout(resolve, briefPause + 300)),
    async "before a large statement"(tx) {
      block(briefPause + 300);
      await sql`select length(${"x".repeat(5_000_000)}::text)`.execute(tx.sql);
    },
    async "in a large answer"(tx) {
      const answer = sql`select repeat('x', 1000000) from generate_series(1, 40)`.execute(tx.sql);
      setImmediate(block, briefPause * 2);
      await answer;
    },
  };
  const create = (tx, title) => createItem(tx, localCaller, "documents", { title });
  for (const [title, pause] of Object.entries(pauses)) {
    let tries = 0;
    const beside = db.write((tx) => create(tx, "Beside"));
    await Promise.all([beside, db.write((tx) => create(tx, title).then(() => tries++ || pause(tx)))]);
    expect(tries, title).toBe(2);
  }
  const titles = (await workspace.query("select title from items order by id")).map(({ title }) => title);
  expect(titles).toEqual(Object.keys(pauses).flatMap((title) => ["Beside", title]));
});
