import type { Comment } from "@/lib/contract/comments";

export interface Thread {
  /** It may be deleted, and then holds only the place of the replies. */
  first: Comment;
  replies: Comment[];
}

export const threadIdOf = ({ id, reply_to }: Comment) => reply_to ?? id;

export const oldestFirst = (comments: Map<number, Comment>) => [...comments.values()].sort((a, b) => a.id - b.id);

/** The threads about the page and its passages, oldest first. Those about a suggestion belong to its review. */
export function threadsOf(comments: Map<number, Comment>): Thread[] {
  const threads = new Map<number, Thread>();
  for (const comment of oldestFirst(comments)) {
    if (comment.suggestion !== null) continue;
    if (comment.reply_to === null) threads.set(comment.id, { first: comment, replies: [] });
    else if (!comment.deleted) threads.get(comment.reply_to)?.replies.push(comment);
  }
  return [...threads.values()].filter(({ first, replies }) => !first.deleted || replies.length > 0);
}
