import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { bundleClient } from "./client.mjs";
import { routeTable } from "./route-table.mjs";
import { filesUnder, root, runTool, whenStale } from "./shell.mjs";
import { buildVendor, vendorFolder } from "./vendor.mjs";

/** Node would load their hundreds of modules one by one, at every start of the server, a command or a thread. */
const bundledPackages = [
  "diff",
  "hast-util-from-parse5",
  "hast-util-sanitize",
  "hast-util-to-html",
  "kysely",
  "parse5",
  "zod",
];

const sources = () =>
  [
    ...["app", "db", "lib", "public", "scripts"].flatMap(filesUnder),
    ...[
      "package.json",
      "package-lock.json",
      "instrumentation.ts",
      "next.config.mjs",
      "postcss.config.mjs",
      "tsconfig.json",
    ],
  ].filter((file) => !/\.test\.ts$|\/testing\//.test(file) && !file.startsWith(vendorFolder));

/**
 * Bundles the command line, the server with its table of routes, and the worker threads' tasks.
 * @param {string} outdir a folder directly under the package's root
 * @param {import("esbuild").Plugin[]} [plugins]
 */
export async function bundleServer(outdir, plugins = []) {
  const { build } = await import("esbuild");
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: {
      cli: "lib/cli/main.ts",
      tasks: "lib/workers/tasks.ts",
      bodies: "lib/http/request/read-json.ts",
      checkpoint: "db/sqlite/checkpoint-task.ts",
      follower: "lib/followers/worker.ts",
    },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(manifest.dependencies).filter((name) => !bundledPackages.includes(name)),
    plugins: [routeTable, ...plugins],
  });
  chmodSync(join(outdir, "cli.js"), 0o755);
}

export async function buildServer() {
  // First, since the table of routes lists what is in public/.
  await buildVendor(sources());
  const served = filesUnder(vendorFolder).join();
  await whenStale("dist/.keepboth-built", sources(), () => bundleServer(join(root, "dist")), served);
}

/** With webpack, because a Turbopack build reaches native modules through links that `npm pack` drops. */
const buildPages = () =>
  whenStale(".next/.keepboth-built", sources(), () => {
    console.log("Building the editor.");
    runTool("next/dist/bin/next", ["build", "--webpack"], { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" });
  });

export async function build() {
  await buildServer();
  await whenStale("dist-client/.keepboth-built", sources(), bundleClient);
  await buildPages();
}
