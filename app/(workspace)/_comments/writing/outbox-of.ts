import { CommentOutbox } from "@/lib/editor/comments/outbox";
import type { ItemComments } from "../item-comments";

const outboxes = new WeakMap<ItemComments, CommentOutbox>();

/** Apart from the rest, so that a page without comments loads none of its code. */
export function outboxOf(comments: ItemComments) {
  const outbox = outboxes.get(comments) ?? new CommentOutbox(comments.api, comments.list, comments.drafts);
  outboxes.set(comments, outbox);
  return outbox;
}
