import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, root, succeeds } from "./shell.mjs";

const fullBrowser = {
  names: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
  debianPackage: "chromium",
};

/** The full browser builds a window for each test's context even when headless, which costs as much as the page. */
export const headlessShell = {
  names: ["chromium-headless-shell", "chrome-headless-shell", ...fullBrowser.names],
  debianPackage: "chromium-headless-shell",
};

/** @param {string[]} names */
const onPath = (names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

async function fromPlaywright() {
  const path = (await import("@playwright/test")).chromium.executablePath();
  const download = [join(root, "node_modules/@playwright/test/cli.js"), "install", "--no-shell", "chromium"];
  return existsSync(path) || succeeds(process.execPath, download) ? path : undefined;
}

function fromDebian({ names, debianPackage } = fullBrowser) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return undefined;
  succeeds("apt-get", ["update", "-qq"]);
  succeeds("apt-get", ["install", "-y", "-qq", debianPackage], { DEBIAN_FRONTEND: "noninteractive" });
  return onPath(names);
}

/** The path of a Chromium for tests and benchmarks, installed if need be. */
export async function findBrowser(preferred = fullBrowser) {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH is ${chosen}, where there is no file.`);
  return (
    onPath(preferred.names) ??
    (await fromPlaywright()) ??
    fromDebian(preferred) ??
    fail("The browser tests need Chromium or Chrome. Install one, then put it on PATH or set CHROMIUM_PATH to it.")
  );
}
