import * as inbox from "@/lib/review/inbox";
import { handle } from "../handle";

export const listInbox = handle("GET /inbox", ({ database, caller, query }) => inbox.getInbox(database, caller, query));

export const markInbox = handle(
  "PATCH /inbox",
  ({ writer, body }) => inbox.markInbox(writer, body),
  ({ database, caller }) => inbox.getUnread(database, caller),
);
