import { z } from "zod";
import type { InboxEntry } from "@/lib/contract/inbox";
import { getInbox } from "@/lib/review/inbox";
import { byWhom, cursor, fitted, pageOf } from "../listing";
import { clipped, defineTool } from "../tool";

function present(entry: InboxEntry) {
  const { id, kind, item, comment, suggestion, decision, text, read } = entry;
  return {
    id,
    kind,
    path: item.path,
    comment,
    suggestion,
    decision,
    ...byWhom(entry),
    text: text && clipped(text, 500),
    read,
  };
}

export const inbox = defineTool({
  name: "inbox",
  title: "Read the inbox",
  description:
    "Lists the mentions, replies, review requests and decisions on suggestions for the person whose token you use, newest first, 20 at a time. That person's own replies and decisions are not in it: look for those with `comments` and `suggestions`. It marks nothing as read. Long texts are cut: `comments` and `suggestions` give them whole. Without accounts it is empty.",
  input: z.strictObject({ unread: z.boolean().default(false).describe("Lists only what is unread"), cursor }),
  effect: "reads",
  async run({ database, caller }, { unread, cursor }) {
    const page = await getInbox(database, caller, { ...pageOf(cursor, 20), unread });
    const { shown, next } = fitted(page.items.map(present), page.next);
    return [{ entries: shown, unread: page.unread, next }];
  },
});
