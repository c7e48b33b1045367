import { build, buildServer } from "./bundle.mjs";

// `--server` leaves the pages as they are, for quick work on the API.
await (process.argv.includes("--server") ? buildServer() : build());
