/** The changes that comments and suggestions make. They leave the item as it is. */
export const reviewActions = [
  "commented",
  "comment-edited",
  "comment-deleted",
  "thread-resolved",
  "thread-reopened",
  "suggested",
  "suggestion-accepted",
  "suggestion-rejected",
  "suggestion-withdrawn",
] as const;
export type ReviewAction = (typeof reviewActions)[number];

export const isReviewAction = (action: string): action is ReviewAction =>
  reviewActions.includes(action as ReviewAction);
