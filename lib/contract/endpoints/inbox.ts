import { inboxPage, inboxQuery, markRequest, unreadCount } from "../inbox";
import type { Endpoints } from "./endpoint";

export const inboxEndpoints = {
  "GET /inbox": {
    id: "listInbox",
    summary: "List your mentions, replies, review requests and decisions, newest first",
    permission: "member",
    query: inboxQuery,
    answer: inboxPage,
  },
  "PATCH /inbox": {
    id: "markInbox",
    summary: "Mark entries as read or unread",
    permission: "full-member",
    idempotent: true,
    body: markRequest,
    answer: unreadCount,
  },
} as const satisfies Endpoints;
