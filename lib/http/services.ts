import type { Logger } from "pino";
import type { Registry } from "prom-client";
import type { Database } from "@/db/database";
import type { Gate } from "@/lib/access/gate";
import type { AddressRange } from "@/lib/access/network";
import type { RateLimits } from "@/lib/access/rate-limits";
import type { Sessions } from "@/lib/access/sessions";
import type { Hub } from "@/lib/feed/hub";
import type { Leftovers } from "@/lib/files/leftovers";
import type { Followers } from "@/lib/followers/followers";
import type { PublicPages } from "@/lib/publishing/public-pages";
import type { WebhookSender } from "@/lib/webhooks/sender";
import type { Workers } from "@/lib/workers/workers";
import type { UploadBudget } from "./request/upload-budget";
import type { Downloads } from "./response/downloads";

/** What the requests of one process share. Whoever starts the server makes it. */
export interface Services {
  settings: { publicUrl?: string; corsOrigins: string[]; trustedProxies: AddressRange[]; stallSeconds: number };
  workspaceId: string;
  setupCode: string;
  database: Database;
  gate: Gate;
  sessions: Sessions;
  rateLimits: RateLimits;
  hub: Hub;
  followers: Followers;
  workers: Workers;
  webhooks: WebhookSender;
  publicPages: PublicPages;
  leftovers: Leftovers;
  uploads: UploadBudget;
  downloads: Downloads;
  securityHeaders: Record<string, string>;
  /** The name of the header in which the listener passes on what it knows of a connection. */
  connectionHeader: string;
  log: Logger;
  metrics: { registry: Registry; countMerge(outcome: "saved" | "refused"): void };
  checkHealth(): Promise<void>;
}

// Next.js loads its own copies of our modules and passes route files nothing, so this is the one place to meet.
const key = Symbol.for("keepboth.services");
const shared = globalThis as { [key]?: Services };

export const hasServices = () => shared[key] !== undefined;

export function provideServices(services: Services) {
  shared[key] = services;
}

export function currentServices(): Services {
  const services = shared[key];
  if (!services) throw new Error("A route was called before the server had started.");
  return services;
}
