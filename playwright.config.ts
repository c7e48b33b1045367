import { defineConfig } from "@playwright/test";

const onPostgres = (name, testDir) => ({ name: `postgres-${name}`, testDir, use: { database: "postgres" } });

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
  projects: [
    { name: "api", testDir: "e2e/api" },
    { name: "api-through-next", testDir: "e2e/api", use: { router: "next" } },
    { name: "server", testDir: "e2e/server" },
    { name: "browser", testDir: "e2e/browser" },
    { name: "proxy", testDir: "e2e/proxy" },
    { name: "package", testDir: "e2e/package" },
    { name: "engines", testDir: "e2e/engines" },
    { name: "faults-sqlite", testDir: "e2e/faults" },
    { name: "faults-postgres", testDir: "e2e/faults", use: { database: "postgres" } },
    onPostgres("api", "e2e/api"),
    onPostgres("browser", "e2e/browser"),
    onPostgres("server", "e2e/postgres"),
  ],
});
