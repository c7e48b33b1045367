import { defineConfig } from "@playwright/test";

const onPostgres = { use: { database: "postgres" } };
const throughNext = { use: { router: "next" } };

export default defineConfig({
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // A retry would hide the very races that these tests look for.
  retries: 0,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: [[process.env.CI ? "dot" : "list"]],
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
    screenshot: "only-on-failure",
  },
  // docs/testing.md says which tests get which tag.
  projects: [
    { name: "server", testDir: "e2e/server" },
    { name: "api", testDir: "e2e/api" },
    { name: "browser", testDir: "e2e/browser" },
    { name: "api-through-next", testDir: "e2e/api", grep: /@next/, ...throughNext },

    { name: "package", testDir: "e2e/package" },
    { name: "zip-tools", testDir: "e2e/zip-tools" },
    { name: "proxy", testDir: "e2e/proxy" },
    { name: "postgres-server", testDir: "e2e/postgres", ...onPostgres },
    { name: "postgres-api", testDir: "e2e/api", ...onPostgres },
    { name: "postgres-browser", testDir: "e2e/browser", grep: /@postgres/, ...onPostgres },

    { name: "faults-sqlite", testDir: "e2e/faults" },
    { name: "faults-postgres", testDir: "e2e/faults", ...onPostgres },

    // These are left out of .ci/run.
    { name: "untagged-through-next", testDir: "e2e/api", grepInvert: /@next/, ...throughNext },
    { name: "untagged-on-postgres", testDir: "e2e/browser", grepInvert: /@postgres/, ...onPostgres },
    { name: "other-browsers", testDir: "e2e/other-browsers" },
  ],
});
