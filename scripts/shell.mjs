import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

export const root = join(import.meta.dirname, "..");

/** @type {(message: string) => never} */
export const fail = (message) => {
  console.error(message);
  process.exit(1);
};

/** @type {(command: string, args: string[], env?: Record<string, string>) => boolean} */
export const succeeds = (command, args, env) =>
  spawnSync(command, args, {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, ...env },
    // npm is a batch file there.
    shell: process.platform === "win32" && command === "npm",
  }).status === 0;

/**
 * Runs a script from node_modules, and exits if it fails.
 * @type {(script: string, args: string[], env?: Record<string, string>) => void}
 */
export const runTool = (script, args, env) => {
  if (!succeeds(process.execPath, [join(root, "node_modules", script), ...args], env)) process.exit(1);
};

/** @type {(folder: string) => string[]} Paths from the root, with forward slashes. */
export const filesUnder = (folder) =>
  readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();

/**
 * Does `work` unless `stamp` shows that it was done for these very files. Content decides, since git does not keep times.
 * @param {string} stamp
 * @param {string[]} files
 * @param {() => unknown} work
 * @param {string} [also] anything else that the result depends on
 */
export async function whenStale(stamp, files, work, also = "") {
  const hash = createHash("sha256").update(also);
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const path = join(root, stamp);
  if (existsSync(path) && readFileSync(path, "utf8") === digest) return;
  if (existsSync(path)) writeFileSync(path, "");
  await work();
  writeFileSync(path, digest);
}
