import type { ChangeAction } from "./feed";

interface EventKind {
  /** For Settings and the log. */
  label: string;
  /** For a chat: "Ada edited Plan". */
  verb: string;
  /** The changes that give it. */
  actions: readonly ChangeAction[];
}

const itemEvents = {
  "item.created": { label: "Created", verb: "created", actions: ["created"] },
  "item.edited": { label: "Edited", verb: "edited", actions: ["edited", "merged"] },
  // Any save can move an item.
  "item.moved": { label: "Moved", verb: "moved", actions: [] },
  "item.trashed": { label: "Deleted", verb: "deleted", actions: ["trashed"] },
  "item.restored": { label: "Restored", verb: "restored", actions: ["restored"] },
  "article.published": { label: "Published", verb: "published", actions: ["published"] },
  "article.withdrawn": { label: "Withdrawn", verb: "withdrew", actions: ["withdrawn"] },
} as const satisfies Record<string, EventKind>;

const reviewEvents = {
  // What else a comment gives depends on its thread, and on who is told of it.
  "comment.created": { label: "Comment", verb: "commented on", actions: ["commented"] },
  "comment.replied": { label: "Reply", verb: "replied on", actions: [] },
  "comment.mentioned": { label: "Mention", verb: "mentioned", actions: [] },
  "review.requested": { label: "Review request", verb: "asked", actions: [] },
  "suggestion.created": { label: "Suggestion", verb: "suggested a change to", actions: ["suggested"] },
  "suggestion.accepted": { label: "Accepted", verb: "accepted", actions: ["suggestion-accepted"] },
  "suggestion.rejected": { label: "Rejected", verb: "rejected", actions: ["suggestion-rejected"] },
  "suggestion.withdrawn": { label: "Taken back", verb: "withdrew a suggestion for", actions: ["suggestion-withdrawn"] },
} as const satisfies Record<string, EventKind>;

/** Every event that a webhook can ask for. The API, Settings, the queue and the chat form all follow from this. */
export const webhookEvents = { ...itemEvents, ...reviewEvents };

export type WebhookEvent = keyof typeof webhookEvents;

export const webhookEventNames = Object.keys(webhookEvents) as WebhookEvent[];

export const isReviewEvent = (event: WebhookEvent) => event in reviewEvents;

/** For Settings. */
export const eventGroups = {
  "Changes to items": webhookEventNames.filter((name) => !isReviewEvent(name)),
  "Comments and suggestions": webhookEventNames.filter(isReviewEvent),
};

export const eventOf = (action: ChangeAction) =>
  webhookEventNames.find((name) => (webhookEvents[name] as EventKind).actions.includes(action));

/** What the test button sends, whatever a webhook asks for. */
export const testEvent = "webhook.test";
