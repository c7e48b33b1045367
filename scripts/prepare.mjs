// npm runs this before it packs the project or installs it from git, so that users of the package never build.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const isPacking = ["pack", "publish"].includes(process.env.npm_command ?? "");
// After `npm install --omit=dev` in a checkout there is nothing to build with, and `npm start` will see to it.
const canBuild = isPacking || existsSync(join(root, "node_modules/esbuild"));

if (canBuild && !process.env.KEEPBOTH_SKIP_BUILD) {
  const args = [join(root, "scripts/build.mjs"), ...(isPacking ? ["--install"] : [])];
  // Scripts read the tarball's name from standard output.
  process.exit(spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] }).status ?? 1);
}
