import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cluster, unprivileged } from "./postgres";
import { freePort, launch } from "./processes";

/** A real PgBouncer in front of `cluster`, with its settings as they come, which means session mode. */
export async function startPgBouncer(cluster: Cluster) {
  const port = await freePort();
  const [config, users] = [join(cluster.folder, "pgbouncer.ini"), join(cluster.folder, "pgbouncer-users")];
  writeFileSync(users, '"keepboth" ""\n');
  const lines = ["[databases]", `* = host=127.0.0.1 port=${cluster.port}`, "[pgbouncer]", "listen_addr = 127.0.0.1"];
  lines.push(`listen_port = ${port}`, "unix_socket_dir =", "auth_type = trust", `auth_file = ${users}`);
  writeFileSync(config, `${lines.join("\n")}\n`);
  const program = existsSync("/usr/sbin/pgbouncer") ? "/usr/sbin/pgbouncer" : "pgbouncer";
  const bouncer = launch(program, [config], unprivileged());
  await bouncer.printed(/process up/);
  return { stop: bouncer.stop, through: (url: string) => url.replace(`:${cluster.port}/`, `:${port}/`) };
}
