import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { startCluster, unprivileged } from "../support/postgres";

const connects = (attempt: Promise<unknown>) =>
  attempt.then(
    () => true,
    () => false,
  );

test("sslmode lets Keepboth connect exactly where it lets psql", async ({ workspace }) => {
  const cluster = await startCluster();
  const at = (name) => join(cluster.folder, name);
  const url = await cluster.createDatabase();
  const env = { PATH: process.env.PATH, HOME: workspace.folder };
  await (await workspace.serve({ DATABASE_URL: url })).stop();

  async function expectAsPsql(expected: Record<string, boolean>) {
    for (const [query, works] of Object.entries(expected)) {
      const DATABASE_URL = `${url}?${query}`;
      const psql = spawnSync(join(cluster.binaries, "psql"), ["-c", "", DATABASE_URL], { env }).status === 0;
      const keepboth = await connects(workspace.serve({ ...env, DATABASE_URL }).then((server) => server.stop()));
      expect({ psql, keepboth }, query).toEqual({ psql: works, keepboth: works });
    }
  }

  try {
    await expectAsPsql({ "sslmode=prefer": true, "sslmode=require": false, "sslmode=requier": false });

    for (const name of ["server", "other"]) {
      const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=db.example.com";
      const files = ["-out", at(`${name}.crt`), "-keyout", at(`${name}.key`)];
      execFileSync("openssl", [...request.split(" "), ...files], { ...unprivileged(), stdio: "ignore" });
    }
    await cluster.stop();
    appendFileSync(at("postgresql.conf"), "ssl = on\n");
    writeFileSync(at("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
    await cluster.start();
    await expectAsPsql({
      "": true,
      "sslmode=disable": false,
      "sslmode=allow": true,
      "sslmode=require": true,
      [`sslmode=require&sslrootcert=${at("other.crt")}`]: false,
      "sslmode=verify-ca": false,
      [`sslmode=verify-ca&sslrootcert=${at("server.crt")}`]: true,
      [`sslmode=verify-full&sslrootcert=${at("server.crt")}`]: false,
    });
  } finally {
    await cluster.destroy();
  }
});
