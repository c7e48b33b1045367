import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, buildServer } from "./bundle.mjs";
import { install } from "./install.mjs";
import { root } from "./shell.mjs";

await install();
await (process.argv.includes("--dev") ? buildServer() : build());

// In this process, so that a signal sent to npm reaches the server. For the same reason the script starts with `exec`,
// since Debian's sh passes no signal on. Its second half is for Windows, which has no `exec`.
process.argv.splice(2, 0, "serve");
await import(pathToFileURL(join(root, "dist", "cli.js")).href);
