import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { apiAt } from "../support/http";
import { freePort, launch, root } from "../support/processes";

function expectOneSentence({ code, stderr }, pattern) {
  expect(code).toBe(1);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(pattern)]);
}

test("the banner says where it runs and what to do next", async ({ workspace }) => {
  const { url, printed, api } = await workspace.serve();
  const { input } = await printed(/Local mode.*setup/s);
  expect(input).toContain(`curl ${url}/documents`);
  expect(input).toContain(workspace.dataDir);
  expect((await api.get("/")).headers["content-type"]).toContain("text/html");
});

test("SIGTERM to `npm start` stops the server itself", async ({ workspace }) => {
  const npm = launch("npm", ["start", "--no-update-notifier"], {
    cwd: root,
    env: { DATA_DIR: workspace.dataDir, PORT: "0" },
  });
  await npm.printed(/running at/);
  expect(await npm.stop("SIGTERM")).toMatchObject({ code: 0, stdout: expect.stringContaining("shutting down") });
});

test("a taken port gets one sentence", async ({ workspace }) => {
  const { port } = await workspace.serve();
  expectOneSentence(await workspace.run(["serve"], { PORT: `${port}` }), `Port ${port} is in use`);
});

for (const [name, value] of Object.entries({
  PORT: "eighty",
  HOST: "localhost:3000",
  DATABASE_URL: "mysql://root:hunter2@db/notes",
  PUBLIC_URL: "docs.example.com",
  CORS_ORIGINS: "*",
  TRUSTED_PROXIES: "everyone",
  WRITE_LIMIT: "0",
})) {
  test(`a bad ${name} gets one sentence`, async ({ workspace }) => {
    const result = await workspace.run(["serve"], { [name]: value });
    expectOneSentence(result, `^${name} must be`);
    expect(result.stderr).not.toContain("hunter2");
  });
}

test("a data folder that cannot be made, or a database that does not answer, gets one sentence", async ({
  workspace,
}) => {
  writeFileSync(join(workspace.folder, "file"), "");
  expectOneSentence(await workspace.run(["serve"], { DATA_DIR: "file/data" }), /cannot use .*DATA_DIR/);
  const result = await workspace.run(["serve"], {
    DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/x`,
  });
  expectOneSentence(result, /cannot use the database at DATABASE_URL.*ECONNREFUSED/);
  expect(result.stderr).not.toContain("hunter2");
});

test("a database from a newer release is refused, untouched", async ({ workspace }) => {
  const server = await workspace.serve();
  await server.api.create();
  await server.stop();
  await workspace.query("insert into migrations values ('9999-future', '')");
  const before = readFileSync(workspace.file);
  expectOneSentence(await workspace.run(["serve"]), /newer release/);
  expect(readFileSync(workspace.file).equals(before)).toBe(true);
});

test("a bare `next start` never turns on local mode", async ({ workspace }) => {
  const port = await freePort();
  const args = [join(root, "node_modules/next/dist/bin/next"), "start", "-H", "127.0.0.1", "-p", `${port}`];
  const next = launch(process.execPath, args, {
    cwd: root,
    env: { DATA_DIR: workspace.dataDir, NEXT_TELEMETRY_DISABLED: "1" },
  });
  try {
    await next.printed(/Ready/);
    const api = apiAt(`http://127.0.0.1:${port}`);
    expect((await api.post("/documents", { title: "Hello" })).status).toBe(401);
    expect(await workspace.query("select id from items")).toEqual([]);
  } finally {
    await next.stop("SIGKILL");
  }
});

test("--help names every command", async ({ workspace }) => {
  const { stdout } = await workspace.run(["--help"]);
  for (const command of ["serve", "import", "export", "user", "token", "backup", "restore", "move-to-postgres"]) {
    expect(stdout).toMatch(new RegExp(`^  ${command} `, "m"));
  }
});
