import { z } from "zod";
import { collection, folder, requestOf, text, timestamp } from "./fields";
import { limits } from "./limits";
import { named } from "./schema-names";
import { testEvent, webhookEventNames } from "./webhook-events";

const event = z.enum(webhookEventNames, { error: `must be one of ${webhookEventNames.join(", ")}` });

const format = z
  .enum(["json", "chat"], { error: "must be json or chat" })
  .describe("`chat` sends one `text`, as Slack, Mattermost and Discord take it");

export const webhook = named(
  "Webhook",
  z.object({
    id: z.string(),
    url: z.string(),
    events: z.array(event),
    folder: z.string().describe("Empty for the whole workspace"),
    format,
    active: z.boolean().describe("False while it is paused"),
    waiting: z.int().describe("How many deliveries are still to be sent"),
    failures: z.int().describe("How many attempts in a row have failed"),
    created_at: timestamp,
    created_by: z.string().nullable(),
    etag: z.string().describe("Changes with its settings"),
  }),
);
export type Webhook = z.infer<typeof webhook>;

export const newWebhook = named(
  "NewWebhook",
  webhook.extend({ secret: z.string().describe("Signs its deliveries. It is not shown again") }),
);
export type NewWebhook = z.infer<typeof newWebhook>;

const url = text
  .trim()
  .max(limits.webhookUrlCharacters, `must be at most ${limits.webhookUrlCharacters} characters`)
  .refine((value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value), "must be an https:// or http:// address")
  .refine((value) => !/^\w+:\/\/[^/]*%(?![\da-f]{2})[^/]*@/i.test(value), "must have %25 for a % in its password");

export const webhookRequest = named(
  "WebhookRequest",
  requestOf({
    url,
    events: z
      .array(event, { error: "must be a list of events" })
      .min(1, "must name at least one event")
      .optional()
      .describe("All of them when left out"),
    folder: z
      .string({ error: "must be a string" })
      .overwrite((path) => path.replace(/^\/|\/$/g, ""))
      .pipe(folder)
      .optional()
      .describe("Only items in or below it, and those that leave it"),
    format: format.optional(),
  }),
);
export type WebhookRequest = z.infer<typeof webhookRequest>;

export const webhookChanges = named(
  "WebhookChanges",
  webhookRequest.partial().extend({ active: z.boolean({ error: "must be true or false" }).optional() }),
);
export type WebhookChanges = z.infer<typeof webhookChanges>;

export const delivery = named(
  "Delivery",
  z.object({
    id: z.string().describe("The `webhook-id` header of every attempt"),
    event: z.enum([...webhookEventNames, testEvent]),
    item: z
      .object({ collection, id: z.int(), version: z.int(), title: z.string() })
      .nullable()
      .describe("Null for a test, and once the item has been made private or erased, or the comment deleted"),
    state: z.enum(["waiting", "delivered", "failed", "cancelled"]),
    attempts: z.int(),
    status: z.int().nullable().describe("The HTTP status of the last answer"),
    error: z.string().nullable().describe("Why it has not arrived"),
    created_at: timestamp,
    next_attempt_at: timestamp.nullable(),
  }),
);
export type Delivery = z.infer<typeof delivery>;
