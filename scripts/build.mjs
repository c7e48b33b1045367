import { build, buildServer } from "./bundle.mjs";
import { install } from "./install.mjs";

if (process.argv.includes("--install")) await install();
// `--server` leaves the pages as they are, for quick work on the API.
await (process.argv.includes("--server") ? buildServer() : build());
