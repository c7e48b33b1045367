import { existsSync } from "node:fs";
import { join } from "node:path";
import { fail, root, succeeds, whenStale } from "./shell.mjs";

/** Installs the dependencies if they are missing, or the lock file or the major version of Node has changed. */
export async function install() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Keepboth needs Node 20.19 or later; this is ${process.version}.`);

  await whenStale(
    "node_modules/.keepboth-installed",
    ["package-lock.json"],
    () => {
      console.log("Installing dependencies. The first time takes a few minutes if SQLite has to be compiled.");
      // npm writes this file last. `npm install` keeps what is there, where `npm ci` would compile SQLite again.
      const verb = existsSync(join(root, "node_modules/.package-lock.json")) ? ["install", "--no-save"] : ["ci"];
      const loadsSqlite = () =>
        succeeds(process.execPath, ["-e", "try { require('better-sqlite3')() } catch { process.exit(1) }"]);
      const isInstalled =
        succeeds("npm", [...verb, "--include=dev", "--no-audit", "--no-fund"], { KEEPBOTH_SKIP_BUILD: "1" }) &&
        (loadsSqlite() || succeeds("npm", ["rebuild", "better-sqlite3"]));
      if (!isInstalled)
        fail("Installing failed; npm's message is above. Compiling SQLite needs python3, make and g++.");
    },
    process.versions.modules,
  );
}
