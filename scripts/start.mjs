import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, buildServer } from "./bundle.mjs";
import { install } from "./install.mjs";
import { root } from "./shell.mjs";

await install();
await (process.argv.includes("--dev") ? buildServer() : build());

// In this process, so that a signal sent to npm reaches the server.
process.argv.splice(2, 0, "serve");
await import(pathToFileURL(join(root, "dist", "cli.js")).href);
