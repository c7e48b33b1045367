import { onlyPage } from "@/lib/contract/page";
import type { NewWebhook, Webhook } from "@/lib/contract/webhooks";
import * as log from "@/lib/webhooks/log";
import * as webhooks from "@/lib/webhooks/webhooks";
import type { BaseContext } from "../context";
import { handle } from "../handle";
import { ownOrigin } from "../request/own-origin";
import { fileGuardOf } from "../request/preconditions";

const surroundingsOf = (context: BaseContext) => ({
  origin: ownOrigin(context),
  allowedHosts: context.services.webhooks.settings.webhookAllowedHosts,
});

const tagsOf = ({ request }: BaseContext) => fileGuardOf(request).ifMatch;

const deleted = { deleted: true } as const;

export const listWebhooks = handle("GET /webhooks", async ({ database, caller }) =>
  onlyPage(await webhooks.getWebhooks(database, caller)),
);

export const createWebhook = handle(
  "POST /webhooks",
  (context) => webhooks.createWebhook(context.writer, context.body, surroundingsOf(context)),
  async ({ caller }, receipt) => webhooks.replayWebhook<NewWebhook>(caller, receipt),
);

export const getWebhook = handle("GET /webhooks/{id}", ({ database, caller, params }) =>
  webhooks.getWebhook(database, caller, params.id),
);

export const changeWebhook = handle(
  "PATCH /webhooks/{id}",
  (context) =>
    webhooks.changeWebhook(context.writer, context.params.id, tagsOf(context), context.body, surroundingsOf(context)),
  async ({ caller }, receipt) => webhooks.replayWebhook<Webhook>(caller, receipt),
);

export const removeWebhook = handle(
  "DELETE /webhooks/{id}",
  (context) => webhooks.removeWebhook(context.writer, context.params.id, tagsOf(context)).then(() => deleted),
  async () => deleted,
);

export const listDeliveries = handle("GET /webhooks/{id}/deliveries", ({ database, caller, params, query }) =>
  log.getDeliveries(database, caller, params.id, query),
);

export const testWebhook = handle(
  "POST /webhooks/{id}/test",
  ({ writer, services, params }) => log.sendTest(writer, services.webhooks, params.id),
  ({ database, caller }, receipt) => log.replayTest(database, caller, receipt),
);
