// Runs the unit tests and the default Playwright projects. With arguments, runs only Playwright, with those.
import { findBrowser, headlessShell } from "./browser.mjs";
import { build } from "./bundle.mjs";
import { install } from "./install.mjs";
import { runTool } from "./shell.mjs";

const chosen = process.argv.slice(2);
const defaults = ["api", "api-through-next", "server", "browser"].map((name) => `--project=${name}`);

await install();
const CHROMIUM_PATH = await findBrowser(headlessShell);
await build();
if (chosen.length === 0) runTool("vitest/vitest.mjs", ["run"]);
runTool("@playwright/test/cli.js", ["test", ...(chosen.length > 0 ? chosen : defaults)], { CHROMIUM_PATH });
