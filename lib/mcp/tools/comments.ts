import { z } from "zod";
import type { Comment } from "@/lib/contract/comments";
import { getComments } from "@/lib/review/comments/reading";
import { byWhom, cursor, fitted, pageOf } from "../listing";
import { pageAt, pagePath } from "../paths";
import { clipped, defineTool } from "../tool";

const longestQuote = 500;

function present(comment: Comment) {
  const { id, reply_to, suggestion, text, quote, range, reviewers, resolved_at, deleted } = comment;
  return {
    id,
    reply_to,
    suggestion,
    ...byWhom(comment),
    quote: quote && clipped(quote, longestQuote),
    passage_is_gone: (quote !== null && range === null) || null,
    text,
    asks_for_review: reviewers.length > 0 ? reviewers.map(({ name }) => name) : null,
    resolved: resolved_at !== null || null,
    deleted: deleted || null,
  };
}

export const comments = defineTool({
  name: "comments",
  title: "Read a page's comments",
  description:
    "Lists a page's open threads, oldest first, each followed by its replies. `quote` is the passage that a thread is about, as it was then. A thread with neither `quote` nor `suggestion` is about the whole page.",
  input: z.strictObject({
    path: pagePath,
    resolved: z.boolean().optional().describe("Lists resolved threads too"),
    comment: z.int().min(1).optional().describe("Lists only the thread of the comment with this id, resolved or not"),
    suggestion: z.int().min(1).optional().describe("Lists only what was said about the suggestion with this id"),
    cursor,
  }),
  effect: "reads",
  async run(context, { path, resolved, comment, suggestion, cursor }) {
    const { ref } = await pageAt(context, path);
    const threads = { comment, suggestion, onlyOpen: !resolved && comment === undefined };
    const query = { ...pageOf(cursor, 100), threads };
    const page = await getComments(context.database, context.workers, context.caller, ref, query);
    const { shown, next } = fitted(page.items.map(present), page.next);
    return [{ comments: shown, next }];
  },
});
