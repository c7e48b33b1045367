import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { test as base } from "../support/fixtures";
import { freePort, launch } from "../support/processes";

const temporaryFolders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/**
 * `nginx(serverBlock)` runs a real nginx on loopback. The block gets the port to listen on. Its workers run as our own
 * user, whom local mode admits, unless root names another.
 */
export const test = base.extend<{ nginx: (serverBlock: (port: number) => string, user?: string) => Promise<number> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async nginx({}, use) {
    const folder = mkdtempSync(join(tmpdir(), "keepboth-nginx-"));
    chmodSync(folder, 0o755);
    let started: ReturnType<typeof launch>;
    await use(async (serverBlock, user = userInfo().username) => {
      const port = await freePort();
      const paths = temporaryFolders.map((name) => `${name}_temp_path ${folder}/${name};`).join("\n");
      const config = `user ${user}; daemon off; pid ${folder}/pid; error_log stderr notice; events {}
        http { access_log off; ${paths}\n${serverBlock(port)} }`;
      writeFileSync(join(folder, "nginx.conf"), config);
      const program = existsSync("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
      started = launch(program, ["-p", folder, "-e", "stderr", "-c", "nginx.conf"]);
      await started.printed(/start worker process /);
      return port;
    });
    await started?.stop();
    rmSync(folder, { recursive: true, force: true });
  },
});
