import { test as base, expect, type Page } from "@playwright/test";
import type { Client } from "../../lib/client";
import type { Api } from "./http";
import { type Cluster, startCluster } from "./postgres";
import { type Server, Workspace } from "./workspace";

interface WorkerFixtures {
  database: "sqlite" | "postgres";
  router: "direct" | "next";
  cluster: Cluster | undefined;
  /** Makes an empty workspace on the project's database. The caller destroys it. */
  newWorkspace: () => Promise<Workspace>;
  /** In local mode, and shared by a worker's tests, so make your own items and leave its mode alone. */
  shared: { workspace: Workspace; server: Server; secondServer: Server };
}

interface TestFixtures {
  /** An empty workspace for this test alone, with no server yet. */
  workspace: Workspace;
  /** Raw calls to the shared server. */
  api: Api;
  client: Client;
  /** Another person's browser. On PostgreSQL it talks to another server than `page` does. */
  secondTab: Page;
}

/** Fails the test on an uncaught error or a console error. Refused and failed requests are part of the job. */
export function watchForErrors(context) {
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error().stack));
  context.on("console", (message) => {
    if (
      message.type() === "error" &&
      !/^(Failed to load resource|WebSocket connection to .* failed)/.test(message.text())
    )
      errors.push(message.text());
  });
  return () => expect(errors, "errors in the browser").toEqual([]);
}

const perWorker = { scope: "worker" } as const;

export const test = base.extend<TestFixtures, WorkerFixtures>({
  database: ["sqlite", { ...perWorker, option: true }],
  router: ["direct", { ...perWorker, option: true }],

  cluster: [
    async ({ database }, use) => {
      const cluster = database === "postgres" ? await startCluster() : undefined;
      await use(cluster);
      await cluster?.destroy();
    },
    perWorker,
  ],

  newWorkspace: [
    ({ cluster, router }, use) =>
      use(
        async () => new Workspace({ KEEPBOTH_ROUTER: router, DATABASE_URL: (await cluster?.createDatabase()) ?? "" }),
      ),
    perWorker,
  ],

  shared: [
    async ({ newWorkspace, database }, use) => {
      const workspace = await newWorkspace();
      const server = await workspace.serve();
      await use({ workspace, server, secondServer: database === "postgres" ? await workspace.serve() : server });
      await workspace.destroy();
    },
    perWorker,
  ],

  async workspace({ newWorkspace }, use) {
    const workspace = await newWorkspace();
    await use(workspace);
    await workspace.destroy();
  },

  api: ({ shared }, use) => use(shared.server.api),
  client: ({ shared }, use) => use(shared.server.client),
  baseURL: ({ shared }, use) => use(shared.server.url),

  async context({ context }, use) {
    const expectNoErrors = watchForErrors(context);
    await use(context);
    expectNoErrors();
  },

  async secondTab({ browser, shared }, use, { tags }) {
    if (!tags.includes("@postgres")) throw new Error("End this test's title with @postgres: it has a second tab.");
    const context = await browser.newContext({ baseURL: shared.secondServer.url });
    const expectNoErrors = watchForErrors(context);
    await use(await context.newPage());
    await context.close();
    expectNoErrors();
  },
});

export { expect };
