import { z } from "zod";
import { idInPath, pageOf, pageQuery } from "../fields";
import { deleted } from "../items";
import { problem, webhookProblem } from "../problem-details";
import { named } from "../schema-names";
import { delivery, newWebhook, webhook, webhookChanges, webhookRequest } from "../webhooks";
import type { Endpoints } from "./endpoint";

const permission = "writing-admin";
const ofOne = { permission, params: z.object({ id: idInPath }) } as const;

const guarded = {
  ...ofOne,
  idempotent: true,
  headers: ["If-Match"],
  problems: { "precondition-failed": webhookProblem, "precondition-required": problem },
} as const;

export const webhookEndpoints = {
  "GET /webhooks": {
    id: "listWebhooks",
    summary: "List webhooks",
    permission,
    answer: named("WebhookPage", pageOf(webhook)),
  },
  "POST /webhooks": {
    id: "createWebhook",
    summary: "Add a webhook, which hears of changes from now on",
    permission,
    idempotent: true,
    body: webhookRequest,
    status: 201,
    answer: newWebhook,
    problems: { conflict: problem },
  },
  "GET /webhooks/{id}": { id: "getWebhook", summary: "Read a webhook", ...ofOne, answer: webhook },
  "PATCH /webhooks/{id}": {
    id: "changeWebhook",
    summary: "Change, pause or resume a webhook",
    ...guarded,
    body: webhookChanges,
    answer: webhook,
  },
  "DELETE /webhooks/{id}": {
    id: "removeWebhook",
    summary: "Remove a webhook, with its log",
    ...guarded,
    answer: deleted,
  },
  "GET /webhooks/{id}/deliveries": {
    id: "listDeliveries",
    summary: "List its deliveries, newest first",
    ...ofOne,
    query: pageQuery,
    answer: named("DeliveryPage", pageOf(delivery)),
  },
  "POST /webhooks/{id}/test": {
    id: "testWebhook",
    summary: "Send a test, and wait for the receiver",
    description: "The answer is 200 whether or not the test arrived: see its `state`.",
    ...ofOne,
    idempotent: true,
    answer: delivery,
  },
} as const satisfies Endpoints;
