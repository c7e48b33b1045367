import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { deleteExpired } from "@/db/queries/expired";
import { findWorkspace } from "@/db/queries/workspace";
import { startCheckpoints } from "@/db/sqlite/checkpoints";
import { sqliteFile } from "@/db/sqlite/data-folder";
import { Gate } from "@/lib/access/gate";
import { RateLimits } from "@/lib/access/rate-limits";
import { setupCodeOf } from "@/lib/access/secrets";
import { Sessions, type WithHooks } from "@/lib/access/sessions";
import { Hub } from "@/lib/feed/hub";
import { Leftovers } from "@/lib/files/leftovers";
import { startFollowers } from "@/lib/followers/followers";
import { UploadBudget } from "@/lib/http/request/upload-budget";
import { Downloads } from "@/lib/http/response/downloads";
import { securityHeaders } from "@/lib/http/response/security-headers";
import { provideServices } from "@/lib/http/services";
import { LiveServer } from "@/lib/live/server/live-server";
import { PublicPages } from "@/lib/publishing/public-pages";
import { WebhookSender } from "@/lib/webhooks/sender";
import { Workers } from "@/lib/workers/workers";
import { checkHealth } from "./health";
import { createLog } from "./log";
import { createMetrics } from "./metrics";
import { openWorkspace } from "./open-workspace";
import type { Settings } from "./settings";

const sweepMilliseconds = 60_000;

interface Launch {
  settings: Settings;
  /** The folder that holds dist/ and .next/. */
  packageRoot: string;
  mayBeLocal: boolean;
  withHooks?: WithHooks;
}

async function createRuntime({ settings, packageRoot, mayBeLocal, withHooks }: Launch) {
  const database = await openWorkspace(settings);
  const workspace = await findWorkspace(database);
  const log = createLog(settings.logLevel);
  database.onSavesRefused((error) =>
    log.warn({ error }, "could not commit saves together, and will try under the lock"),
  );
  const sessions = new Sessions(database, workspace, settings.publicUrl, withHooks);
  const gate = new Gate(database, sessions, mayBeLocal);
  const hub = new Hub(database, gate, (error) => log.error({ error }, "could not follow the changes"));
  const live = new LiveServer(database, gate, workspace.id, (error) => log.error({ error }, "live editing failed"));
  const followers = startFollowers(database, settings, join(packageRoot, "dist", "follower.js"), (error, follower) =>
    log.warn({ error, follower }, "a follower of the changes failed, and will try again"),
  );
  const webhooks = new WebhookSender(database, followers, settings, (error) =>
    log.warn({ error }, "could not send webhooks, and will try again"),
  );
  const workers = new Workers(join(packageRoot, "dist"));
  const checkpoints = settings.databaseUrl
    ? undefined
    : startCheckpoints(
        database,
        () => workers.checkpoint(sqliteFile(settings.dataDir)),
        (error) => log.warn({ error }, "could not copy the write-ahead log into the database, and will try again"),
      );
  const notCleared = (error: unknown) => log.warn({ error }, "could not clear expired rows");
  const leftovers = new Leftovers(database, notCleared);
  const sweep = () => database.write(deleteExpired).then(leftovers.clear, notCleared);
  leftovers.clear();
  const sweeper = setInterval(sweep, sweepMilliseconds).unref();
  return {
    settings,
    database,
    log,
    sessions,
    gate,
    hub,
    live,
    followers,
    webhooks,
    workers,
    leftovers,
    publicPages: new PublicPages(database, workers),
    workspaceId: workspace.id,
    setupCode: setupCodeOf(workspace.secret),
    rateLimits: new RateLimits(database.dialect, settings),
    uploads: new UploadBudget(),
    downloads: new Downloads(settings.stallSeconds),
    metrics: createMetrics(() => hub.size),
    securityHeaders: securityHeaders(settings.publicUrl),
    connectionHeader: `x-keepboth-${randomBytes(12).toString("hex")}`,
    checkHealth: () => checkHealth(database, log),
    async close() {
      clearInterval(sweeper);
      hub.close();
      await live.close();
      await webhooks.close();
      await followers.close();
      await checkpoints?.close();
      await workers.close();
      await leftovers.close();
      await database.close();
    },
  };
}

/** The services that requests use, and what else the server needs to run and stop them. */
export type Runtime = Awaited<ReturnType<typeof createRuntime>>;

export async function startRuntime(launch: Launch): Promise<Runtime> {
  const runtime = await createRuntime(launch);
  provideServices(runtime);
  return runtime;
}
