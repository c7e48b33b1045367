import { z } from "zod";
import { authorship, flag, integer, pageOf, pageQuery, requestOf } from "./fields";
import { limits } from "./limits";
import { named } from "./schema-names";
import { openSuggestion } from "./suggestions";

const inboxKind = z.enum(["mention", "reply", "review-request", "decision"]);
export type InboxKind = z.infer<typeof inboxKind>;

const inboxEntry = named(
  "InboxEntry",
  z.object({
    id: z.int(),
    kind: inboxKind,
    item: openSuggestion.shape.item,
    comment: z.int().nullable(),
    suggestion: z.int().nullable(),
    decision: z.enum(["accepted", "partly-accepted", "rejected"]).nullable(),
    text: z.string().nullable().describe("The comment, or what was said with the decision"),
    ...authorship.shape,
    read: z.boolean(),
  }),
);
export type InboxEntry = z.infer<typeof inboxEntry>;

export const unreadCount = named("UnreadCount", z.object({ unread: z.int().describe("In the whole inbox") }));

export const inboxPage = named("InboxPage", pageOf(inboxEntry).extend(unreadCount.shape));
export type InboxPage = z.infer<typeof inboxPage>;

export const inboxQuery = pageQuery.extend({ unread: flag.describe("List only what is unread") });
export type InboxQuery = z.output<typeof inboxQuery>;

export const markRequest = named(
  "MarkRequest",
  requestOf({
    read: z.boolean({ error: "must be true or false" }),
    ids: z
      .array(integer, { error: "must be a list of ids" })
      .max(limits.pageSize, `must hold at most ${limits.pageSize} ids`)
      .optional(),
    up_to: integer.optional().describe("In place of `ids`: this entry and all older ones"),
  }),
);
export type MarkRequest = z.infer<typeof markRequest>;
