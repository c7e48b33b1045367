import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, root, succeeds } from "./shell.mjs";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const onPath = () =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

async function fromPlaywright() {
  const path = (await import("@playwright/test")).chromium.executablePath();
  const download = [join(root, "node_modules/@playwright/test/cli.js"), "install", "--no-shell", "chromium"];
  return existsSync(path) || succeeds(process.execPath, download) ? path : undefined;
}

function fromDebian() {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return undefined;
  succeeds("apt-get", ["update", "-qq"]);
  succeeds("apt-get", ["install", "-y", "-qq", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
  return onPath();
}

/** The path of a Chromium for the browser tests, installed if need be. */
export async function findBrowser() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH is ${chosen}, where there is no file.`);
  return (
    onPath() ??
    (await fromPlaywright()) ??
    fromDebian() ??
    fail("The browser tests need Chromium or Chrome. Install one, then put it on PATH or set CHROMIUM_PATH to it.")
  );
}
