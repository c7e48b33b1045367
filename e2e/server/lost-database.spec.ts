import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "../support/fixtures";

const refused = { code: 1, stderr: expect.stringMatching(/keepboth\.db .*keepboth restore FILE.*backups/) };
const cutTo = (size) => (file) => truncateSync(file, size(statSync(file).size));

/** What befalls the database, and the signal that had stopped its server. SIGKILL leaves the latest saves in the log. */
const losses = {
  "cut to nothing": [cutTo(() => 0), "SIGTERM"],
  "cut to nothing beside its log": [cutTo(() => 0), "SIGKILL"],
  "cut in half": [cutTo((size) => size / 2), "SIGTERM"],
  "cut in half beside its log": [cutTo((size) => size / 2), "SIGKILL"],
  "a byte short": [cutTo((size) => size - 1), "SIGTERM"],
  "filled with zeros": [(file) => writeFileSync(file, Buffer.alloc(statSync(file).size)), "SIGTERM"],
  removed: [rmSync, "SIGTERM"],
  "removed beside its log": [rmSync, "SIGKILL"],
  "swapped for one without tables": [
    (file) => {
      rmSync(file);
      new Sqlite(file).exec("pragma journal_mode = wal").close();
    },
    "SIGTERM",
  ],
};

const storedIn = ({ dataDir }) =>
  readdirSync(dataDir)
    .filter((name) => /^keepboth\.db(-wal)?$/.test(name))
    .map((name) => readFileSync(join(dataDir, name)).toString("base64"))
    .filter(Boolean);

async function usedWorkspace(workspace, signal) {
  const first = await workspace.serve();
  const { path } = await first.api.create("documents", { body: "precious ".repeat(20_000) });
  await first.stop();
  const second = await workspace.serve();
  await second.api.create("articles");
  await second.stop(signal);
  return path;
}

for (const [name, [lose, signal]] of Object.entries(losses)) {
  test(`a database that is ${name} is refused, untouched`, async ({ workspace }) => {
    await usedWorkspace(workspace, signal);
    lose(workspace.file);
    const before = storedIn(workspace);
    await expect(workspace.serve()).rejects.toThrow(/keepboth\.db .*keepboth restore FILE/);
    expect(storedIn(workspace)).toEqual(before);
  });
}

test("every command refuses an emptied database, and a restore mends it", async ({ workspace }) => {
  const path = await usedWorkspace(workspace, "SIGTERM");
  await workspace.run(["backup", "b.db"]);
  truncateSync(workspace.file);
  for (const command of [
    ["user", "add", "first@example.com"],
    ["token", "create", "first@example.com"],
    ["after-restore"],
    ["backup", "--force", "b.db"],
    ["move-to-postgres", "postgres://127.0.0.1:1/unused"],
  ]) {
    expect(await workspace.run(command, { KEEPBOTH_PASSWORD: "a test password" }), command[0]).toMatchObject(refused);
  }
  expect((await workspace.run(["restore", "b.db"])).code).toBe(0);
  expect((await (await workspace.serve()).api.get(path)).body.body).toContain("precious");
});

for (const trace of ["keepboth.lock", "keepboth.db", "keepboth.db-wal"]) {
  test(`a first start that is killed once it has made ${trace} recovers by itself`, async ({ workspace }) => {
    mkdirSync(workspace.dataDir);
    const watcher = watch(workspace.dataDir, (_, name) => name === trace && first.child.kill("SIGKILL"));
    const first = workspace.launch(["serve"]);
    await first.exited;
    watcher.close();
    expect((await (await workspace.serve()).api.create()).id).toBe(1);
  });
}

test("a restore that fails in a new folder leaves it new", async ({ workspace }) => {
  expect((await workspace.run(["restore", "missing.db"])).code).toBe(1);
  expect((await (await workspace.serve()).api.create()).id).toBe(1);
});
